import type { RunState } from "../../run/state";
import { entriesOf } from "../entries";
import { jsonOf } from "../json";
import type { Page } from "../markdown/text";
import { groupsPage } from "./groups";
import { treePage } from "./listing";
import { nodePage } from "./node";
import { reportPage } from "./report";

/** Each report of a tree, by its path in the workspace. The main one comes first. */
export function treePages(state: RunState): Map<string, (page: Page) => string> {
  const pages = new Map<string, (page: Page) => string>();
  const add = (name: string, text: (page: Page) => string): void =>
    void pages.set(`.specs/trees/${state.header.id}/${name}`, text);
  for (const { file } of state.legend?.groups ?? []) add(file, (page) => groupsPage(page, file));
  add("REPORT.md", reportPage);
  add("tree.md", treePage);
  add("tree.json", () => JSON.stringify(jsonOf(state), null, 2));
  for (const entry of entriesOf(state).values()) {
    const { id, kind } = entry.node;
    add(`nodes/${id}.md`, (page) => nodePage(page, entry));
    if (state.conclusion && entry.ruling?.outcome === "advances")
      add(`${kind}_${id}.md`, (page) => nodePage(page, entry));
  }
  return pages;
}
