import { applyPatch, structuredPatch } from "diff";
import type { FileDiff } from "../run/change";
import { InputError } from "../run/run";
import { listed } from "../run/words";
import { linesOf } from "./decode";

/** A file before and after, as decoded text. `null` is a file that is not there. */
export interface Rewrite {
  path: string;
  before: string | null;
  after: string | null;
}

/** The new text of each file that is changed, by its path. */
export type Changes = ReadonlyMap<string, string | null>;

/** Each hunk has as much context as it takes to tell its lines from any others in the file, before and after. */
export function diffOf({ path, before, after }: Rewrite): FileDiff {
  const [old, now] = [before ?? "", after ?? ""];
  const status = before === null ? "added" : after === null ? "deleted" : "modified";
  for (let context = 3; ; context *= 2) {
    const { hunks } = structuredPatch(path, path, old, now, "", "", { context });
    if (!hunks.some((hunk) => isAmbiguous(hunk, "+", old) || isAmbiguous(hunk, "-", now)))
      return { path, status, hunks };
  }
}

/** Whether one side of a hunk, the one `without` that sign, stands in a text more than once. */
function isAmbiguous({ lines }: FileDiff["hunks"][number], without: "+" | "-", text: string): boolean {
  const side = lines.filter((line) => !line.startsWith(without) && !line.startsWith("\\"));
  const framed = (some: string[]): string => `\n${some.join("\n")}\n`;
  const [sought, whole] = [framed(side.map((line) => line.slice(1))), framed(linesOf(text))];
  return side.length > 0 && whole.indexOf(sought) !== whole.lastIndexOf(sought);
}

/**
 * What a patch makes of the files as they are now. A hunk may have moved, but its lines must all be as they were, once.
 * Throws an `InputError` unless every file fits.
 */
export function fitPatch(files: FileDiff[], textOf: (path: string) => string | null): Rewrite[] {
  const rewrites = files.map((file) => {
    const before = textOf(file.path);
    return { path: file.path, before, after: patched(before, file) };
  });
  const misfits = rewrites.filter(({ after }) => after === undefined).map(({ path }) => path);
  if (misfits.length > 0)
    throw new InputError(`The patch no longer fits ${listed(misfits)}, so nothing was changed.`);
  return rewrites as Rewrite[];
}

function patched(before: string | null, { status, hunks }: FileDiff): string | null | undefined {
  if ((before === null) !== (status === "added")) return undefined;
  if (hunks.some((hunk) => isAmbiguous(hunk, "+", before ?? ""))) return undefined;
  const patch = { oldFileName: "", newFileName: "", oldHeader: "", newHeader: "", hunks };
  const after = applyPatch(before ?? "", patch);
  if (after === false) return undefined;
  if (status !== "deleted") return after;
  return after === "" ? null : undefined;
}
