import type { RunState } from "../run/state";
import { baseName } from "../run/words";
import { changeOutline } from "./change/outline";
import { contestOutline } from "./contest/outline";
import { reportsOf } from "./files";
import type { FileItem, FilesItem, GroupItem, PhaseItem } from "./items";
import { thoughtsOutline } from "./thoughts/outline";
import { treeOutline } from "./tree/outline";

const OUTLINES = {
  tree: treeOutline,
  contest: contestOutline,
  change: changeOutline,
  thoughts: thoughtsOutline,
};

/** A run as the sidebar shows it. */
export function outlineOf(state: RunState): (PhaseItem | GroupItem | FilesItem)[] {
  const { shape, id } = state.header;
  const items = OUTLINES[shape](state);
  // Every file of a contest begins with the run's id, which would leave no room for what tells them apart.
  const files = reportsOf(state).map((path): FileItem => ({
    kind: "file",
    id: `file/${path}`,
    label: baseName(path)
      .replace(`${id}.`, "")
      .replace(/^.*-(step-\d+)-\d{4}-\d\d-\d\d\./, "$1.")
      .replace(/^(cycle-\d+\.)?(\d+|final)\./, "$1report.$2."),
    path,
  }));
  return files.length > 0
    ? [...items, { kind: "files", id: "files", label: "Files", children: files }]
    : items;
}
