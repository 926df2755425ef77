import type { Edit, LineRange } from "../run/citation";
import { linesOf, normalizeText } from "./decode";
import { countLines, textAt } from "./quote";
import { reanchor } from "./reanchor";

/** The lines of today's text that an edit replaces, or `undefined` unless they are exactly as the run saw them. */
export function placeEdit(edit: Edit, pinned: string | undefined, today: string): LineRange | undefined {
  const found = reanchor(edit, edit.before, pinned, today);
  const lines = normalizeText(today).split("\n");
  // Without the copy, nothing tells the lines from a twin elsewhere.
  if (!found || (pinned === undefined && countLines(lines, edit.before) > 1)) return undefined;
  // Blank lines at an edit's head are no evidence of where it stands, so the search may have begun below them.
  const length = edit.before.split("\n").length;
  const starts = [
    found.startLine,
    found.startLine - (/^(\s*\n)*/.exec(edit.before)?.[0].split("\n").length ?? 1) + 1,
  ];
  return starts
    .map((startLine) => ({ startLine, endLine: startLine + length - 1 }))
    .find((range) => range.startLine > 0 && textAt(lines, range) === edit.before);
}

/** Whether an edit's new lines have come into a file. The same lines may always have stood elsewhere in it. */
export function isEditApplied({ before, after }: Edit, pinned: string | undefined, today: string): boolean {
  const count = (text: string, lines: string): number => countLines(linesOf(normalizeText(text)), lines);
  if (pinned !== undefined) return count(today, after) > count(pinned, after);
  return count(today, after) > 0 && count(today, before) <= count(after, before) * count(today, after);
}
