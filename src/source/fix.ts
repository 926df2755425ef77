import type { Edit, LineRange } from "../run/citation";
import { linesOf, normalizeText } from "./decode";
import { hasLines, textAt } from "./quote";
import { reanchor } from "./reanchor";

/** The lines of today's text that an edit replaces, or `undefined` unless they are exactly as the run saw them. */
export function placeEdit(edit: Edit, pinned: string | undefined, today: string): LineRange | undefined {
  const found = reanchor(edit, edit.before, pinned, today);
  if (!found) return undefined;
  const lines = normalizeText(today).split("\n");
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

/** Whether a text reads as it would after the edit. An edit that only adds lines leaves the old ones there. */
export function isApplied({ before, after }: Edit, today: string): boolean {
  const lines = linesOf(normalizeText(today));
  return hasLines(lines, after) && (hasLines(after.split("\n"), before) || !hasLines(lines, before));
}
