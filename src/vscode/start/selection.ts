import type { LineRange } from "../../run/citation";

interface Span {
  start: { line: number };
  end: { line: number; character: number };
}

/** The editor's ranges as whole lines from 1, in order, with those that touch joined. */
export function lineRanges(spans: readonly Span[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start.line - b.start.line)) {
    // Selecting whole lines puts the end at the start of the next, of which nothing is selected.
    const endLine = end.character === 0 && end.line > start.line ? end.line : end.line + 1;
    const last = ranges.at(-1);
    if (last && start.line <= last.endLine) last.endLine = Math.max(last.endLine, endLine);
    else ranges.push({ startLine: start.line + 1, endLine });
  }
  return ranges;
}
