import { ROOT, type RunState } from "../../run/state";
import type { Board } from "../contest/boards";
import type { Entry, Section } from "../entries";
import { changeSpots } from "./change";
import { contestSpots } from "./contest";
import { type Spot, verdict } from "./spot";
import { thoughtsSpots } from "./thoughts";
import { treeSpots } from "./tree";

interface Known {
  state: RunState;
  entries: Map<string, Entry>;
  sections: Section[];
  boards: Board[];
}

const START = verdict("Starting point", "root");
const FAILED = verdict("Failed", "failed");

/** All that the map draws: the run at the centre, its nodes with the best first, and then its trees' roots. */
export function spotsOf({ state, entries, sections, boards }: Known): [centre: Spot, ...others: Spot[]] {
  const { header, nodes, scopes } = state;
  const found = {
    tree: () => treeSpots(state, entries, sections),
    contest: () => contestSpots(state, entries, boards),
    change: () => changeSpots(state),
    thoughts: () => thoughtsSpots(state),
  }[header.shape]();
  const roots = [...scopes.values()].map(({ id, title, status, why, stage, from }): Spot => ({
    id,
    parent: from,
    title,
    statement: why,
    verdict: status === "failed" ? FAILED : START,
    badges: stage ? [stage] : [],
  }));
  const others = [...found, ...roots];
  const ids = new Set(others.map(({ id }) => id));
  // The legend has a line for each verdict object.
  const keyOf = ({ verdict: { title, kind } }: Spot): string => `${kind} ${title}`;
  const verdicts = new Map(others.map((spot) => [keyOf(spot), spot.verdict]));
  for (const spot of others) {
    if (!ids.has(spot.parent ?? ROOT)) spot.parent = ROOT;
    spot.verdict = verdicts.get(keyOf(spot)) ?? spot.verdict;
  }
  const [entry, ...more] = others.filter(({ parent }) => parent === ROOT);
  // The one thought from which all others grow is the run's question already.
  if (header.shape === "thoughts" && entry && more.length === 0 && others.length > 1)
    return [{ ...entry, parent: undefined, verdict: START }, ...others.filter((spot) => spot !== entry)];
  return [{ id: ROOT, title: nodes.get(ROOT)?.title ?? header.title, verdict: START, badges: [] }, ...others];
}
