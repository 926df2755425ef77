import { findRun, listRuns, RunFollower } from "../engine/library";
import type { RunState } from "../run/state";
import { markdownOf } from "../views/files";
import { jsonOf } from "../views/json";
import { type Flags, rootOf } from "./flags";
import { pathsFrom, resultText } from "./result";
import { painter, plain } from "./style";

const MAX_WIDTH = 110;

export function list(flags: Flags): void {
  const { runs, unreadable } = listRuns(rootOf(flags));
  for (const { message } of unreadable) process.stderr.write(`coppice: ${plain(message)}\n`);
  if (flags.json) {
    printJson(
      runs.map(({ id, method, status, title, startedAt }) => ({ id, method, status, title, startedAt })),
    );
    return;
  }

  if (runs.length === 0) process.stderr.write("This workspace has no runs yet.\n");
  const idWidth = Math.max(...runs.map(({ id }) => id.length));
  for (const { id, title, line } of runs)
    process.stdout.write(plain(`${id.padEnd(idWidth)}  ${title}  (${line})\n`));
}

export function show(name: string, flags: Flags): void {
  const root = rootOf(flags);
  printRun(root, new RunFollower(root, findRun(root, name)).state, flags);
}

export function printRun(root: string, state: RunState, { json, format }: Flags): void {
  const { stdout } = process;
  if (json || format === "json") {
    printJson({ ...jsonOf(state), files: [...state.written.keys()] });
    return;
  }
  if (format === "markdown") {
    stdout.write(plain(markdownOf(state)));
    return;
  }
  const width = Math.min(stdout.columns || MAX_WIDTH, MAX_WIDTH);
  stdout.write(resultText(state, { paint: painter(stdout), width, here: pathsFrom(process.cwd(), root) }));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}
