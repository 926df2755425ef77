import type { RunState } from "../run/state";
import { entriesOf } from "./entries";
import { jsonOf } from "./json";
import { groupsPage } from "./markdown/groups";
import { nodePage } from "./markdown/node";
import { reportPage } from "./markdown/report";
import { treePage } from "./markdown/tree";

export function folderOf(id: string): string {
  return `.specs/trees/${id}`;
}

/** Every report of a run, by its path within the run's folder. */
export function filesOf(state: RunState): Map<string, string> {
  const files = new Map<string, string>();
  for (const { file } of state.legend?.groups ?? []) {
    if (!files.has(file)) files.set(file, groupsPage(state, file));
  }
  files.set("REPORT.md", reportPage(state));
  files.set("tree.md", treePage(state));
  files.set("tree.json", `${JSON.stringify(jsonOf(state), null, 2)}\n`);
  for (const entry of entriesOf(state).values()) {
    const { id, kind } = entry.node;
    files.set(`nodes/${id}.md`, nodePage(state, entry, 1));
    if (state.conclusion && entry.ruling?.outcome === "advances") {
      files.set(`${kind}_${id}.md`, nodePage(state, entry, 0));
    }
  }
  return files;
}

/** The written reports that people open, main report first. The page for each node is left out. */
export function reportsOf(state: RunState): string[] {
  const nodes = `${folderOf(state.header.id)}/nodes/`;
  const paths = [...state.written.keys()].filter((path) => !path.startsWith(nodes));
  // `findings.2.md` takes the place of a `findings.md` that the user has edited.
  return [...new Map(paths.map((path) => [path.replace(/\.\d+(?=\.\w+$)/, ""), path])).values()];
}
