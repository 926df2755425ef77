import type { Place } from "../run/citation";
import type { Pin } from "../run/records";
import type { RunState } from "../run/state";

/** A stretch of prose, which is a link if it has a place. */
export interface Span {
  text: string;
  place?: Place;
}

const LINES = /:(\d+)(?:[-–](\d+))?/g;
/** What comes before a name shows that it is only the tail of another. Scripts that use no spaces show nothing. */
const PART_OF_A_NAME = /(?:[\p{Cased}\p{N}_.@-]|(?<!(?:^|[^.\w])\.)\/)$/u;

/** Splits prose at each `file:line` that exists among the files that the run read. */
export function spansOf(state: RunState, prose: string): Span[] {
  const spans: Span[] = [];
  let done = 0;
  for (const { 0: lines, 1: start, 2: end = start, index } of prose.matchAll(LINES)) {
    const { name = "", pin } = pinNamedAtEnd(state, prose.slice(done, index)) ?? {};
    const place = placeIn(pin, Number(start), Number(end));
    if (!place) continue;
    spans.push({ text: prose.slice(done, index - name.length) }, { text: name + lines, place });
    done = index + lines.length;
  }
  return [...spans, { text: prose.slice(done) }].filter(({ text }) => text !== "");
}

/** A path may hold any character, so the text is held against the known paths. A short name must mean just one. */
function pinNamedAtEnd({ pins }: RunState, text: string): { name: string; pin: Pin } | undefined {
  const named = [...pins.values()].flatMap((pin) => {
    const names = pin.path.split("/").map((_, folders, parts) => parts.slice(folders).join("/"));
    const name = names.find((each) => text.endsWith(each));
    return name && !PART_OF_A_NAME.test(text.slice(0, -name.length).slice(-3)) ? { name, pin } : [];
  });
  const longest = named.filter(({ name }) => named.every((other) => other.name.length <= name.length));
  return longest.length === 1 ? longest[0] : longest.find(({ name, pin }) => name === pin.path);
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
