import type { Place } from "../run/citation";
import type { Outcome } from "../run/records";
import type { RunState } from "../run/state";
import { baseName, placeLabel } from "../run/words";
import { badgesOf, type Entry, fileCitations, sectionsOf, statementOf } from "./entries";
import { reportsOf } from "./files";

interface Item {
  /** Unique within the run. */
  id: string;
  label: string;
}

export interface CitationItem extends Item {
  kind: "citation";
  place: Place;
  quote: string;
}

export interface NodeItem extends Item {
  kind: "node";
  node: string;
  outcome: Outcome;
  /** `13/15`, "pick", "provisional"… */
  badges: string[];
  statement: string;
  /** What keeps an unsettled node open. */
  question?: string;
  children: CitationItem[];
}

export interface GroupItem extends Item {
  kind: "group";
  outcome: Outcome;
  children: NodeItem[];
}

export interface FileItem extends Item {
  kind: "file";
  /** Relative to the workspace. */
  path: string;
}

export interface FilesItem extends Item {
  kind: "files";
  children: FileItem[];
}

export type OutlineItem = GroupItem | NodeItem | CitationItem | FilesItem | FileItem;

/** A run as the sidebar and the terminal show it. */
export function outlineOf(state: RunState): (GroupItem | FilesItem)[] {
  const groups = sectionsOf(state).map(({ group, entries }): GroupItem => ({
    kind: "group",
    id: `group/${group.id}`,
    label: `${group.title} (${entries.length})`,
    outcome: group.outcome,
    children: entries.map((entry) => nodeItem(state, entry, group.outcome)),
  }));
  const files = reportsOf(state).map((path): FileItem => ({
    kind: "file",
    id: `file/${path}`,
    label: baseName(path),
    path,
  }));
  return files.length > 0
    ? [...groups, { kind: "files", id: "files", label: "Files", children: files }]
    : groups;
}

function nodeItem(state: RunState, entry: Entry, outcome: Outcome): NodeItem {
  const { node, ruling } = entry;
  return {
    kind: "node",
    id: `node/${node.id}`,
    label: node.title,
    node: node.id,
    outcome,
    badges: badgesOf(state, entry),
    statement: statementOf(node),
    question: ruling?.question,
    children: fileCitations(node).map(({ path, startLine, endLine, quote }, index) => {
      const place = { path, startLine, endLine };
      return { kind: "citation", id: `node/${node.id}/${index}`, label: placeLabel(place), place, quote };
    }),
  };
}
