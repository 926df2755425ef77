import type { RunState } from "../../run/state";
import { badgesOf, sectionsOf } from "../entries";
import { type GroupItem, groupItem, nodeItem } from "../items";

export function treeOutline(state: RunState): GroupItem[] {
  return sectionsOf(state).map(({ group: { id, title, outcome }, entries }) => {
    const items = entries.map((entry) => ({
      ...nodeItem(entry.node, outcome, badgesOf(state, entry)),
      question: entry.ruling?.question,
    }));
    return groupItem(id, title, outcome, items);
  });
}
