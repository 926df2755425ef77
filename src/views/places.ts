import type { Place } from "../run/citation";
import { mentionsIn } from "../run/mentions";
import type { Pin } from "../run/records";
import type { RunState } from "../run/state";

/** A stretch of prose, which is a link if it has a place. */
export interface Span {
  text: string;
  place?: Place;
}

/** Splits prose at each `file:line` that exists among the files that the run read. */
export function spansOf({ pins }: RunState, prose: string): Span[] {
  const spans: Span[] = [];
  // Most prose names no line, and a large run has thousands of pins.
  const paths = /:\d/.test(prose) ? [...pins.keys()] : [];
  let done = 0;
  for (const { path, startLine, endLine, index, text } of mentionsIn(prose, paths)) {
    const place = placeIn(pins.get(path), startLine, endLine);
    if (!place || index < done) continue;
    spans.push({ text: prose.slice(done, index) }, { text, place });
    done = index + text.length;
  }
  return [...spans, { text: prose.slice(done) }].filter(({ text }) => text !== "");
}

function placeIn(pin: Pin | undefined, startLine: number, endLine: number): Place | undefined {
  const exists = pin && 1 <= startLine && startLine <= endLine && endLine <= pin.lines;
  return exists ? { path: pin.path, startLine, endLine } : undefined;
}

/** What a page sends in place of a path. It can name nothing but lines of a file that the run read. */
export function idOfPlace(state: RunState, { path, startLine, endLine }: Place): string {
  return `${[...state.pins.keys()].indexOf(path)}:${startLine}:${endLine}`;
}

export function placeOfId(state: RunState, id: string): Place | undefined {
  const [pin = -1, startLine = 0, endLine = 0] = /^\d+:\d+:\d+$/.test(id) ? id.split(":").map(Number) : [];
  return placeIn([...state.pins.values()][pin], startLine, endLine);
}
