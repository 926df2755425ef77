import { findRun, listRuns, RunFollower } from "../engine/library";
import type { RunState } from "../run/state";
import { markdownOf } from "../views/files";
import { jsonOf } from "../views/json";
import { mermaidOf } from "../views/mermaid";
import { sarifOf } from "../views/sarif";
import { exitCodeOf } from "./exit";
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
  const { state } = new RunFollower(root, findRun(root, name));
  printRun(root, state, flags);
  if (flags.failOn) process.exitCode = exitCodeOf(state, flags.failOn);
}

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

export const FORMATS = {
  text(state: RunState, root: string): string {
    const { stdout } = process;
    const width = Math.min(stdout.columns || MAX_WIDTH, MAX_WIDTH);
    return resultText(state, { paint: painter(stdout), width, here: pathsFrom(process.cwd(), root) });
  },
  json: (state: RunState) => asJson({ ...jsonOf(state), files: [...state.written.keys()] }),
  markdown: (state: RunState) => plain(markdownOf(state)),
  sarif: (state: RunState) => asJson(sarifOf(state)),
  mermaid: (state: RunState) => plain(mermaidOf(state)),
};

export function printRun(root: string, state: RunState, { json, format = "text" }: Flags): void {
  process.stdout.write(FORMATS[json ? "json" : format](state, root));
}

export function printJson(value: unknown): void {
  process.stdout.write(asJson(value));
}
