import { fileCitations, type Node } from "../run/records";
import type { RunState } from "../run/state";
import { humanize, plural } from "../run/words";
import { answerOf, bestOf, digestOf, wayOf } from "../views/thoughts/standing";
import { patternInWords } from "../views/thoughts/words";
import { plain, type Terminal, wrap } from "./style";

/** The report has the rest. */
const MOST_LINES = 12;

/** The answer, the way to it, and what the pattern worked out. */
export function thoughtsText(state: RunState, terminal: Terminal): (string | false | undefined)[] {
  const { paint, width } = terminal;
  const [answer, best] = [answerOf(state), bestOf(state)];
  const list = (title: string, lines: string[], shown = lines.slice(0, MOST_LINES)): string | false =>
    lines.length > 0 &&
    [
      paint("bold", plain(title)),
      ...shown.map((line) => wrap(line, 4, width).replace(/^ {4}/, "  - ")),
      ...(lines.length > shown.length
        ? [paint("gray", `  and ${plural(lines.length - shown.length, "other")}`)]
        : []),
    ].join("\n");
  const way = wayOf(state).map(({ id }) => `${id} · ${state.nodes.get(id)?.title ?? ""}`);
  return [
    answer && answerText(answer, terminal),
    !answer && best && `${paint("bold", "Nearest to an answer")}\n${wrap(best.content, 2, width)}`,
    list("The way there", way, way.slice(-MOST_LINES)),
    ...digestOf(state).map(({ title, lines }) =>
      list(
        title,
        lines.map(({ text }) => text),
      ),
    ),
    ...[...state.memos.values()].map(({ title, fields }) =>
      list(
        title,
        Object.entries(fields).map(([key, text]) => `${humanize(key)}: ${text}`),
      ),
    ),
    wrap(patternInWords(state) ?? "", 0, width),
  ];
}

function answerText(node: Node, { paint, width, here }: Terminal): string {
  const { answer = "", ...notes } = node.fields;
  const places = fileCitations(node).map(({ path, startLine }) => `${here(path)}:${startLine}`);
  return [
    paint(["bold", "green"], plain(node.title)),
    wrap(answer, 2, width),
    ...places.map((place) => `  ${paint("cyan", place)}`),
    ...Object.entries(notes).map(
      ([key, text]) => `\n${paint("bold", humanize(key))}\n${wrap(text, 2, width)}`,
    ),
  ].join("\n");
}
