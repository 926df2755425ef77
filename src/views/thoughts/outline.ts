import type { RunState } from "../../run/state";
import type { Thought } from "../../run/thoughts";
import { type GroupItem, groupItem, type NodeItem, nodeItem } from "../items";
import { answerOf, badgesOf, bestOf, clustersOf, listingOf, outcomeOf } from "./standing";

/** The answer or, until there is one, the nearest thing to it; and then the thoughts. */
export function thoughtsOutline(state: RunState): GroupItem[] {
  const item = (thought: Thought, under?: string): NodeItem[] => {
    const node = state.nodes.get(thought.id);
    if (!node) return [];
    const badges = badgesOf(thought, under);
    return [{ ...nodeItem(node, outcomeOf(thought), badges), label: `${node.id} · ${node.title}` }];
  };
  const [answer, best] = [answerOf(state), bestOf(state)];
  const lead = answer
    ? [nodeItem(answer, "advances", [])]
    : (best ? item(best) : []).map((each) => ({ ...each, id: "best" }));
  const label = answer ? "Answer" : "Nearest to an answer";
  return [
    ...(lead.length > 0 ? [{ ...groupItem("answer", label, "advances", lead), label }] : []),
    ...clustersOf(state).map((cluster) => {
      const [title, thoughts] = listingOf(cluster);
      const items = thoughts.flatMap((thought) => item(thought, cluster.title));
      return { ...groupItem(`thoughts/${cluster.title}`, title, cluster.outcome, items), label: title };
    }),
  ];
}
