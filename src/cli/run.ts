import { existsSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { type CommandName, COMMANDS, decode, parseTarget, readNamed } from "../engine/commands";
import type { Engine, Plan } from "../engine/engine";
import { findRun } from "../engine/library";
import { InputError } from "../run/run";
import type { RunState } from "../run/state";
import { capInWords, estimateInBrief } from "../views/estimate";
import { printEstimate } from "./estimate";
import { EXIT, exitCodeOf } from "./exit";
import { flagOf, type Flags, modelFlagsOf, optionsOf, rootOf, settingsOf } from "./flags";
import { Progress } from "./progress";
import { printRun } from "./read";

export async function start(command: CommandName, input: string, flags: Flags): Promise<void> {
  const root = rootOf(flags);
  const takesText = COMMANDS[command].takes !== "target";
  const files = takesText ? (flags.context ?? []) : [input];
  const [target, ...context] = files.map((file) => parseTarget(root, file, process.cwd()));
  const order = {
    command,
    text: takesText ? await textOf(input) : undefined,
    target,
    context: context.length > 0 ? context : undefined,
    options: optionsOf(flags),
  };
  const engine = await loadEngine();
  const plan = engine.plan({ root }, order, settingsOf(flags));
  const estimate = await engine.estimate(plan);
  if (flags.estimate) {
    printEstimate(plan, estimate, flags);
    return;
  }
  await carryOut(
    engine,
    plan,
    flags,
    `Likely ${estimateInBrief(estimate)}; ${capInWords(estimate, plan.limits)}.`,
  );
}

export async function resume(name: string, flags: Flags): Promise<void> {
  const root = rootOf(flags);
  const changes = { options: optionsOf(flags), answer: flags.answer };
  const engine = await loadEngine();
  await carryOut(engine, engine.planResume({ root }, findRun(root, name), changes, settingsOf(flags)), flags);
}

async function loadEngine(): Promise<Engine> {
  const { Engine } = await import("../engine/engine");
  return new Engine(fileURLToPath(new URL("../presets", import.meta.url)));
}

async function textOf(input: string): Promise<string> {
  const namesFile = /^@\S+$/.test(input) || (input.startsWith("@") && existsSync(input.slice(1)));
  if (namesFile) return readNamed(input.slice(1), process.cwd());
  if (input !== "-") return input;
  const text = decode(await buffer(process.stdin));
  if (text === undefined) throw new InputError("Standard input is not text.");
  return text;
}

async function carryOut(engine: Engine, plan: Plan, flags: Flags, estimate?: string): Promise<void> {
  await confirmDownload(plan, flags);

  const stop = new AbortController();
  // The listener has to stay: the embedded runtime ends the process at a signal that nobody else listens for.
  for (const signal of ["SIGINT", "SIGTERM"])
    process.on(signal, () => (stop.signal.aborted ? process.exit(EXIT.interrupted) : stop.abort()));
  const progress = new Progress(process.stderr);
  progress.say(`${plan.title} · ${plan.models.join(", ")} on ${plan.model.destination}`);
  if (estimate) progress.say(estimate);
  let state: RunState;
  try {
    state = await engine.start(plan, {
      signal: stop.signal,
      onEvent: progress.onEvent,
      onProgress: progress.onProgress,
    });
  } catch (error) {
    if (!stop.signal.aborted) throw error;
    process.exitCode = EXIT.interrupted;
    return;
  } finally {
    progress.end();
  }
  printRun(plan.workspace.root, state, flags);
  if (state.end?.failure) progress.say(`To go on: ${resumeCommand(state, flags)}`);
  if (state.end?.offer) progress.say(`${state.end.offer.label}: ${resumeCommand(state, flags)}`);
  process.exitCode = state.end && exitCodeOf(state.end);
}

/** Says what will be downloaded and, where there is someone to ask, asks. */
async function confirmDownload({ model: { download } }: Plan, { yes }: Flags): Promise<void> {
  if (!download) return;
  process.stderr.write(`${download}\n`);
  if (yes || !process.stdin.isTTY || !process.stderr.isTTY) return;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question("Go ahead? [Y/n] ").finally(() => terminal.close());
  if (/^\s*n/i.test(answer))
    throw new InputError("Nothing was downloaded. Set ANTHROPIC_API_KEY, or give --base-url and --model.");
}

/** The model's flags are repeated, since a journal never holds an endpoint. */
function resumeCommand({ header, end }: RunState, flags: Flags): string {
  const quoted = (value: string): string =>
    /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
  const kept = Object.entries({ workspace: flags.workspace, ...modelFlagsOf(flags) }).flatMap(
    ([name, value]) =>
      value ? `${flagOf(name)} ${quoted([value as string | number | string[]].flat().join())}` : [],
  );
  const cap = { budget: "--budget <more>", max_calls: "--max-calls <more>" }[end?.failure?.reason ?? ""];
  const answer = end?.question && `--answer "${end.question.choice?.suggested.join(" ") ?? "…"}"`;
  const needed = answer ?? cap ?? (end?.offer && flagOf(end.offer.option));
  return ["coppice resume", quoted(header.id), ...kept, needed].filter(Boolean).join(" ");
}
