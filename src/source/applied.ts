// Whether a patch is in the files, and how it is taken out again.
import { reversePatch } from "diff";
import type { FileDiff } from "../run/change";
import { attempt, InputError } from "../run/run";
import { sum } from "../run/sum";
import { linesOf } from "./decode";
import { fitPatch } from "./patch";

type TextOf = (path: string) => string | null;

const OPPOSITE = { added: "deleted", modified: "modified", deleted: "added" } as const;

export function reversed(files: FileDiff[]): FileDiff[] {
  return files.map((file) => {
    const { hunks } = reversePatch({
      oldFileName: "",
      newFileName: "",
      oldHeader: "",
      newHeader: "",
      ...file,
    });
    return { ...file, status: OPPOSITE[file.status], hunks };
  });
}

/**
 * Whether the files are as the patch leaves them. One that adds to a file's end, or to repeated code, fits both ways:
 * then it goes by the side that lies nearer to where it says, and failing that by the side that has more lines.
 */
export function isApplied(files: FileDiff[], textOf: TextOf): boolean {
  const back = reversed(files);
  const fits = (side: FileDiff[]): boolean => !(attempt(() => fitPatch(side, textOf)) instanceof InputError);
  if (!fits(back)) return false;
  if (!fits(files)) return true;
  const nearer = drift(files, textOf) - drift(back, textOf);
  const growth = sum(
    files.flatMap(({ hunks }) => hunks.map(({ oldLines, newLines }) => newLines - oldLines)),
  );
  return (nearer || growth) > 0;
}

/** By how many lines the hunks have moved, all told. */
function drift(files: FileDiff[], textOf: TextOf): number {
  return sum(
    files.flatMap(({ path, hunks }) => {
      const lines = linesOf(textOf(path) ?? "");
      return hunks.map((hunk) => {
        const sought = hunk.lines.filter((line) => /^[ -]/.test(line)).map((line) => line.slice(1));
        const isAt = (start: number): boolean => sought.every((line, index) => lines[start + index] === line);
        return lines.reduce(
          (least, _, start) => (isAt(start) ? Math.min(least, Math.abs(start + 1 - hunk.oldStart)) : least),
          lines.length,
        );
      });
    }),
  );
}
