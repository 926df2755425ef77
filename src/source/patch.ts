import { applyPatch, structuredPatch } from "diff";
import type { FileDiff } from "../run/change";
import { InputError } from "../run/run";
import { listed } from "../run/words";

/** A file before and after, as decoded text. `null` is a file that is not there. */
export interface Rewrite {
  path: string;
  before: string | null;
  after: string | null;
}

/** The new text of each file that is changed, by its path. */
export type Changes = ReadonlyMap<string, string | null>;

export function diffOf({ path, before, after }: Rewrite): FileDiff {
  const { hunks } = structuredPatch(path, path, before ?? "", after ?? "", "", "", { context: 3 });
  return { path, status: before === null ? "added" : after === null ? "deleted" : "modified", hunks };
}

/**
 * What a patch makes of the files as they are now. A hunk may have moved, but its lines must all be as they were.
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
  const patch = { oldFileName: "", newFileName: "", oldHeader: "", newHeader: "", hunks };
  const after = applyPatch(before ?? "", patch);
  if (after === false) return undefined;
  if (status !== "deleted") return after;
  return after === "" ? null : undefined;
}
