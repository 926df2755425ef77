import type { Started } from "../run/events";
import type { RunState } from "../run/state";
import { contestPages } from "./contest/files";
import { overviewPage } from "./contest/summary-pages";
import type { Page } from "./markdown/text";
import { treePages } from "./tree/files";
import { writtenAs } from "./written";

const PAGES: Record<
  Started["shape"],
  (state: RunState, withNodes?: boolean) => Map<string, (page: Page) => string>
> = {
  tree: treePages,
  contest: contestPages,
};

/** Every file of a run, by its path in the workspace. */
export function filesOf(state: RunState): Map<string, string> {
  const pages = [...PAGES[state.header.shape](state)];
  return new Map(
    pages.map(([path, text]) => [path, `${text({ state, depth: path.split("/").length - 1 })}\n`]),
  );
}

/** A run as one page of Markdown. */
export function markdownOf(state: RunState): string {
  if (state.header.shape === "contest") return `${overviewPage({ state, depth: 0 })}\n`;
  const [[path, text] = []] = treePages(state, false);
  return path && text ? `${text({ state, depth: path.split("/").length - 1 })}\n` : "";
}

/** The written files that people open, the main one first. A tree's page for each node is left out. */
export function reportsOf(state: RunState): string[] {
  if (state.header.imported) return [...state.written.keys()];
  const wanted = [...PAGES[state.header.shape](state, false).keys()];
  return wanted.flatMap((path) => writtenAs(state, path) ?? []);
}
