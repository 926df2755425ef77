import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { isInFiles } from "../engine/applying";
import { EXPORTS } from "../engine/exports";
import { Findings } from "../engine/findings";
import { findRun, listRuns, RunFollower } from "../engine/library";
import { jsonOf } from "../views/json";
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

/** A stored run, with the workspace's dismissals laid over it. */
export function openRun(root: string, name: string): { run: RunFollower; findings: Findings } {
  const run = new RunFollower(root, findRun(root, name));
  const findings = new Findings(root);
  if (findings.fault)
    process.stderr.write(`coppice: ${plain(findings.fault.message)} No dismissal applies.\n`);
  run.lay(findings.overlayOf(run.id));
  return { run, findings };
}

export function show(name: string, flags: Flags): void {
  const root = rootOf(flags);
  const { run } = openRun(root, name);
  printRun(root, run, flags);
  if (isInFiles(root, run.state))
    process.stderr.write(
      plain(`The patch is in your files. To take it back: coppice apply ${run.id} --undo\n`),
    );
  if (flags.failOn) process.exitCode = exitCodeOf(run.state, flags.failOn);
}

export const FORMATS = ["text", "json", ...(Object.keys(EXPORTS) as (keyof typeof EXPORTS)[])] as const;

export function printRun(
  root: string,
  run: Pick<RunFollower, "state" | "events">,
  { json, format = "text" }: Flags,
): void {
  const { stdout } = process;
  const { state } = run;
  if (json || format === "json") {
    printJson({ ...jsonOf(state), files: [...state.written.keys()] });
  } else if (format === "text") {
    const width = Math.min(stdout.columns || MAX_WIDTH, MAX_WIDTH);
    stdout.write(resultText(state, { paint: painter(stdout), width, here: pathsFrom(process.cwd(), root) }));
  } else {
    const toRoot = relative(process.cwd(), root).replaceAll("\\", "/");
    stdout.write(
      plain(EXPORTS[format].write(run, { dist: fileURLToPath(new URL(".", import.meta.url)), toRoot })),
    );
  }
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}
