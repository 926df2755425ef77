import type { Place } from "../run/citation";
import type { Pin } from "../run/records";
import type { RunState } from "../run/state";

/** A stretch of prose, which is a link if it has a place. */
export interface Span {
  text: string;
  place?: Place;
}

const MENTION =
  /(?<![\p{L}\p{N}_])((?:(?:[\p{L}\p{N}_.@+#%-]+|\[[\w.]+\])\/)*[\p{L}\p{N}_.@+-]+):(\d+)(?:[-–](\d+))?/gu;

/** Splits prose at each `file:line` that exists among the files that the run read. */
export function spansOf(state: RunState, prose: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const { 0: text, 1: name = "", 2: start, 3: end = start, index } of prose.matchAll(MENTION)) {
    const place = placeIn(pinNamed(state, name), Number(start), Number(end));
    if (!place) continue;
    spans.push({ text: prose.slice(done, index) }, { text, place });
    done = index + text.length;
  }
  return [...spans, { text: prose.slice(done) }].filter(({ text }) => text !== "");
}

/** A short name counts only if it can mean just one file. */
function pinNamed(state: RunState, name: string): Pin | undefined {
  const endingSo = [...state.pins.values()].filter(({ path }) => path.endsWith(`/${name}`));
  return state.pins.get(name.replace(/^\.\//, "")) ?? (endingSo.length === 1 ? endingSo[0] : undefined);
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
