import type { RunState } from "../run/state";

/**
 * Where a file was last written. If the user had one of that name, that is beside it: `findings.2.md`.
 * The run's `others` are no such copies, though a judge's report is named like one of the summary.
 */
export function writtenAs({ written }: RunState, wanted: string, others: string[] = []): string | undefined {
  // A large run has written thousands, and few of them begin alike.
  const stem = wanted.replace(/\.[^./]+$/, "");
  return [...written.keys()].findLast(
    (path) =>
      path.startsWith(stem) &&
      (path === wanted || (path.replace(/\.\d+(?=(\.[^./]+)?$)/, "") === wanted && !others.includes(path))),
  );
}
