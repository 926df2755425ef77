import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { LineRange, Place } from "../run/citation";
import type { Target } from "../run/events";
import { InputError } from "../run/run";
import { baseName, plural, rangeLabel } from "../run/words";
import { textAt } from "./quote";
import { workspacePath } from "./read";
import type { Source, SourceFile } from "./source";

/** Reads `file`, `file:10` or `file:10-40`, as typed in the folder `from`. */
export function parseTarget(root: string, written: string, from: string): Target {
  const match = existsSync(resolve(from, written)) ? null : /^(.+):(\d+)(?:-(\d+))?$/.exec(written);
  const [, file = written, start, end = start] = match ?? [];
  const ranges = match ? [{ startLine: Number(start), endLine: Number(end) }] : [];
  return { path: workspacePath(root, file, from), ranges };
}

/** Throws an `InputError` unless the target has something in it to read. */
export function checkTarget(source: Source, target: Target): void {
  const file = source.read(target.path);
  if (file.text.trim() === "") throw new InputError(`${file.path} is empty.`);
  for (const range of target.ranges) {
    const named = `${file.path}:${rangeLabel(range)}`;
    if (range.startLine < 1) throw new InputError(`${named} begins before line 1.`);
    if (range.startLine > range.endLine)
      throw new InputError(`${named} is reversed. Put the first line first.`);
    if (range.endLine > file.lines.length) {
      throw new InputError(
        `${named} is past the end of the file, which has ${plural(file.lines.length, "line")}.`,
      );
    }
  }
  if (rangesOf(target, file).every((range) => textAt(file.lines, range).trim() === "")) {
    throw new InputError(`${targetLabel(target)} has only blank lines.`);
  }
}

export function rangesOf({ ranges }: Target, file: SourceFile): LineRange[] {
  return ranges.length > 0 ? ranges : [{ startLine: 1, endLine: file.lines.length }];
}

export function touches({ path, ranges }: Target, place: Place): boolean {
  const overlaps = (range: LineRange): boolean =>
    range.startLine <= place.endLine && place.startLine <= range.endLine;
  return place.path === path && (ranges.length === 0 || ranges.some(overlaps));
}

/** `cart.ts:40-88` */
export function targetLabel({ path, ranges }: Target): string {
  return ranges.length > 0 ? `${baseName(path)}:${ranges.map(rangeLabel).join(",")}` : baseName(path);
}
