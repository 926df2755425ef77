import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { type CommandName, COMMANDS, methodNamed, METHODS } from "../engine/commands";
import type { Flags } from "./flags";
import { list, show } from "./read";
import { resume, start } from "./run";

type MethodOptions = (typeof METHODS)[string]["options"];

export function buildProgram(): Command {
  const program = new Command("coppice")
    .description(
      "Grows many answers, has independent judges cut them back, and shows the evidence for what is left.",
    )
    .version(version)
    .showHelpAfterError("(add --help for usage)")
    .exitOverride();
  const subcommand = (name: string, summary: string): Command =>
    program
      .command(name)
      .description(summary)
      .option("--json", "print the result as JSON")
      .option(
        "--workspace <folder>",
        "the project's root (default: the git root above this folder, else this folder)",
      );

  for (const name of Object.keys(COMMANDS) as CommandName[]) {
    const { method, takes, summary } = COMMANDS[name];
    const command = subcommand(name, summary);
    if (takes === "target") command.argument("<file>", "a file, or file:10-40");
    else command.argument("<question>", "the words themselves, @file, or - for standard input");
    if (takes === "text") command.option("--context <file>", "a file, or file:10-40, to send along");
    withRunFlags(command, [methodNamed(method).options]).action((input: string, flags: Flags) =>
      start(name, input, flags),
    );
  }

  const run = ["<run>", "an id, a unique prefix of one, or `last`"] as const;
  subcommand("list", "list this workspace's runs, newest first").action(list);
  subcommand("show", "show a run's result")
    .argument(...run)
    .addOption(
      new Option("--format <format>", "how to show it").choices(["text", "json", "markdown"]).default("text"),
    )
    .action(show);
  const resumeCommand = subcommand("resume", "go on with a run that was stopped, cut off or held by a cap")
    .argument(...run)
    .option("--answer <text>", "the answer to the run's question");
  withRunFlags(
    resumeCommand,
    Object.values(METHODS).map(({ options }) => options),
  ).action(resume);
  return program;
}

function withRunFlags(command: Command, methods: MethodOptions[]): Command {
  for (const [key, schema] of new Map(methods.flatMap(({ shape }) => Object.entries(shape)))) {
    const { description, type } = (schema as MethodOptions).toJSONSchema();
    const numeric = type === "number" || type === "integer";
    const flag = `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)} <${numeric ? "number" : "text"}>`;
    command.option(flag, description ?? "", (value: string) => (numeric ? toNumber(value) : value));
  }
  return command
    .addOption(new Option("--provider <name>", "anthropic, openai or embedded").env("COPPICE_PROVIDER"))
    .addOption(new Option("--model <name>", "a model's name, or a GGUF file").env("COPPICE_MODEL"))
    .addOption(new Option("--base-url <url>", "the address of the model's server").env("COPPICE_BASE_URL"))
    .option("--concurrency <number>", "the most calls at once", toCount)
    .option("--yes", "download the embedded model without asking")
    .option("--trace", "keep every prompt and reply under .specs/runs/.local/traces/");
}

function toNumber(value: string): number {
  const number = Number(value.replace(/^\$/, ""));
  if (value.trim() === "" || !Number.isFinite(number)) throw new InvalidArgumentError("It must be a number.");
  return number;
}

function toCount(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(value);
}
