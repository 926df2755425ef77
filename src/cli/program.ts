import { resolve, sep } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { type CommandName, COMMANDS, metaOf, methodNamed, METHODS } from "../engine/commands";
import { doctor } from "./doctor";
import { flagOf, type Flags } from "./flags";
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
    else {
      command
        .argument(`<${takes}>`, "the words themselves, @file, or - for standard input")
        .option("--context <file>", "a file, or file:10-40, to send along; may be repeated", collect);
    }
    command.option("--estimate", "say what the run is likely to cost, and do not start it");
    withRunFlags(command, flagsOf(methodNamed(method).options)).action((input: string, flags: Flags) =>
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
  const changeable = Object.values(METHODS).flatMap(({ options }) => flagsOf(options, "resume"));
  withRunFlags(resumeCommand, changeable).action(resume);
  withModelFlags(subcommand("doctor", "check the model's set-up with one tiny call")).action(doctor);
  return program;
}

function flagsOf(options: MethodOptions, when: "start" | "resume" = "start"): Option[] {
  return Object.entries(options.shape).flatMap(([key, schema]) => {
    const { path, given } = metaOf(options, key) ?? {};
    if (given === (when === "start" ? "on_offer" : "at_start")) return [];
    const { description, type } = (schema as MethodOptions).toJSONSchema();
    const flag = flagOf(key);
    if (type === "boolean") return new Option(flag, description);
    if (path) return new Option(`${flag} <path>`, description).argParser(toPath);
    if (type === "string") return new Option(`${flag} <text>`, description);
    return new Option(`${flag} <number>`, description).argParser(toNumber);
  });
}

function withRunFlags(command: Command, flags: Option[]): Command {
  for (const flag of new Map(flags.map((each) => [each.name(), each])).values()) command.addOption(flag);
  return withModelFlags(command)
    .option("--concurrency <number>", "the most calls at once", toCount)
    .option("--trace", "keep every prompt and reply under .specs/runs/.local/traces/");
}

/** Each can also come from a variable: `COPPICE_BASE_URL` for `--base-url`. */
function withModelFlags(command: Command): Command {
  const flags = [
    new Option("--provider <name>", "anthropic, openai or embedded"),
    new Option("--model <name>", "a model's name, or a GGUF file, for every tier"),
    new Option("--deep-model <name>", "for panels, full solutions and conclusions"),
    new Option("--balanced-model <name>", "for authors, explorers and first judges"),
    new Option("--fast-model <name>", "for a quick explore's explorers"),
    new Option("--judge-models <a,b,c>", "for the judges' seats, in turn").argParser((names) =>
      names.split(","),
    ),
    new Option("--base-url <url>", "the address of the model's server"),
    new Option("--window <tokens>", "the model's window, if its server does not say").argParser((value) =>
      value ? toCount(value) : undefined,
    ),
    new Option("--price <in,out>", "dollars per million tokens, for models that have no known price"),
  ];
  for (const flag of flags)
    command.addOption(flag.env(`COPPICE_${flag.name().toUpperCase().replaceAll("-", "_")}`));
  return command.option("--yes", "download the embedded model without asking");
}

function collect(value: string, before: string[] = []): string[] {
  return [...before, value];
}

/** A final slash is kept, since it says that a folder is meant. */
function toPath(value: string): string {
  return resolve(value) + (/[\\/]$/.test(value) ? sep : "");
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
