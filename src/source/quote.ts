import type { LineRange } from "../run/citation";

const LINE_NUMBER = /^\s*\d+\s*[|:\t→]/gm;

export function squeeze(text: string): string {
  return text.replace(/\s+/g, "");
}

/**
 * The lines on which a quote stands, ignoring whitespace and copied line numbers.
 * Of several occurrences, the one within `near`, else the nearest to it.
 */
export function findQuote(lines: string[], quote: string, near: LineRange): LineRange | undefined {
  const squeezed = lines.map(squeeze);
  const haystack = squeezed.join("");
  for (const needle of [quote, quote.replace(LINE_NUMBER, "")].map(squeeze)) {
    let best: LineRange | undefined;
    const [firstLine, lastLine] = [lineFinder(squeezed), lineFinder(squeezed)];
    for (let at = needle ? haystack.indexOf(needle) : -1; at >= 0; at = haystack.indexOf(needle, at + 1)) {
      const found = { startLine: firstLine(at), endLine: lastLine(at + needle.length - 1) };
      if (!best || distance(found, near) < distance(best, near)) best = found;
    }
    if (best) return best;
  }
  return undefined;
}

/** Maps offsets in the joined lines to line numbers. The offsets must come in rising order. */
function lineFinder(lines: string[]): (offset: number) => number {
  let line = 0;
  let end = 0;
  return (offset) => {
    while (end <= offset) end += lines[line++]?.length ?? Infinity;
    return line;
  };
}

/** 0 if `found` lies within `near`; otherwise how far it sticks out. */
function distance(found: LineRange, near: LineRange): number {
  return Math.max(
    0,
    near.startLine - found.startLine,
    found.endLine - Math.max(near.startLine, near.endLine),
  );
}

export function textAt(lines: string[], { startLine, endLine }: LineRange): string {
  return lines.slice(startLine - 1, endLine).join("\n");
}
