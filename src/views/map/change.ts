import { TOP_MARK } from "../../run/contest";
import type { RunState } from "../../run/state";
import { badgesOf, workOf } from "../change/work";
import { nameOf } from "../contest/boards";
import { statementOf } from "../entries";
import { type Spot, verdict, type Verdict } from "./spot";

const DELIVERED = verdict("In the patch", "final");

/** A change's tasks and attempts, or its tests and fixes: those that make up the patch first. */
export function changeSpots(state: RunState): Spot[] {
  const { ready = false, nodes = [] } = state.delivery ?? {};
  // The map's legend has a line for each verdict that is not the very same object.
  const verdicts = new Map<string, Verdict>();
  const spots = workOf(state).map((work): Spot => {
    const { node, ruling } = work;
    const isDelivered = ready && nodes.includes(node.id);
    const own = verdicts.get(work.verdict) ?? verdict(work.verdict, ruling?.outcome ?? "unjudged");
    verdicts.set(work.verdict, own);
    return {
      id: node.id,
      parent: node.parentId,
      title: node.title,
      name: nameOf(node),
      statement: statementOf(node),
      verdict: isDelivered ? DELIVERED : own,
      score: ruling?.total === undefined ? undefined : ruling.total / TOP_MARK,
      // The first is the verdict, which the others have as their own.
      badges: badgesOf(work).slice(isDelivered ? 0 : 1),
    };
  });
  return spots.sort((a, b) => Number(b.verdict === DELIVERED) - Number(a.verdict === DELIVERED));
}
