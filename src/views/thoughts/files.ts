import type { RunState } from "../../run/state";
import type { Thought } from "../../run/thoughts";
import { notes } from "../contest/work-pages";
import { heading } from "../markdown/heading";
import { blocks, bullets, escape, inline, type Page, prose } from "../markdown/text";
import { caveatsOf } from "../summary";
import { summaryPath } from "../written";
import { answerOf, badgesOf, bestOf, digestOf, thoughtsOf } from "./standing";
import { figuresOf, patternInWords, relationOf } from "./words";

export function thoughtsPages(state: RunState): Map<string, (page: Page) => string> {
  return new Map([[summaryPath(state), thoughtsOverview]]);
}

/** The answer, what the pattern worked out, and then every thought and edge. */
export function thoughtsOverview(page: Page): string {
  const { state } = page;
  const [answer, best, thoughts] = [answerOf(state), bestOf(state), thoughtsOf(state)];
  const edges = [...(state.thinking?.edges.values() ?? [])];
  const list = (title: string, lines: string[]): string | false =>
    lines.length > 0 &&
    blocks([`## ${inline(page, title)}`, bullets(lines.map((line) => inline(page, line)))]);
  return blocks([
    heading(page),
    answer && blocks([`## ${inline(page, answer.title)}`, notes(page, answer)]),
    !answer &&
      best &&
      blocks(["## Nearest to an answer", prose(page, best.content, `**${escape(best.id)}:** `)]),
    list("How it was thought through", [patternInWords(state) ?? [], ...caveatsOf(state)].flat()),
    ...digestOf(state).map(({ title, lines }) =>
      list(
        title,
        lines.map(({ text }) => text),
      ),
    ),
    ...[...state.memos.values()].flatMap((memo) => [`## ${inline(page, memo.title)}`, notes(page, memo)]),
    thoughts.length > 0 && "## Thoughts",
    ...thoughts.map((thought) => thoughtPart(page, thought)),
    list(
      "Edges",
      edges.map((edge) => `${edge.from} ${edge.twoWay ? "↔" : "→"} ${edge.to}: ${relationOf(edge)}`),
    ),
  ]);
}

function thoughtPart(page: Page, thought: Thought): string {
  const { id, parentId, content, metadata } = thought;
  const figures = figuresOf({ follows: parentId, ...metadata }).map((figure) => figure.join(": "));
  return blocks([
    `### ${inline(page, [id, ...badgesOf(thought)].join(" · "))}`,
    prose(page, content),
    figures.length > 0 && `_${inline(page, figures.join(" · "))}_`,
  ]);
}
