import { indexBy } from "../../run/index-by";
import { type Node, statementOf } from "../../run/records";
import type { RunState } from "../../run/state";
import type { Edge } from "../../run/thoughts";
import { answerOf, badgesOf, bestOf, clustersOf } from "../thoughts/standing";
import { relationOf } from "../thoughts/words";
import { type Spot, type Tie, verdict } from "./spot";

const FINAL = verdict("Answer", "final");
const BEST = verdict("Best thought", "advances");
const SIDES = new Map<string, Tie["side"]>([
  ["supports", "for"],
  ["contradicts", "against"],
  ["opposes", "against"],
  ["challenges", "against"],
]);

/** The answer, the thought that comes nearest to one, and then the others, best first. */
export function thoughtsSpots(state: RunState): Spot[] {
  const [answer, best, clusters] = [answerOf(state), bestOf(state), clustersOf(state)];
  const edges = indexBy(state.thinking?.edges.values() ?? [], ({ from }) => [from]);
  const spots = clusters.flatMap(({ title, outcome, thoughts }, index) => {
    const before = clusters.slice(0, index).filter((each) => each.outcome === outcome).length;
    const usual = verdict(title, outcome, before + (outcome === "advances" ? 1 : 0));
    return thoughts.flatMap((thought): Spot[] => {
      const node = state.nodes.get(thought.id);
      const given = thought === best ? BEST : usual;
      const ties = edges.get(thought.id)?.map(tieOf);
      const own = { name: thought.id, score: thought.score, badges: badgesOf(thought, given.title), ties };
      return node ? [{ ...spotOf(node), verdict: given, ...own }] : [];
    });
  });
  const rank = ({ verdict: given, score = 0 }: Spot): number =>
    given === BEST ? 4 : score + (given.kind === "advances" ? 2 : given.kind === "kept" ? 0 : -2);
  return [
    ...(answer ? [{ ...spotOf(answer), verdict: FINAL, score: 1, badges: [] }] : []),
    ...spots.sort((a, b) => rank(b) - rank(a)),
  ];
}

function spotOf(node: Node): Pick<Spot, "id" | "parent" | "title" | "statement"> {
  return { id: node.id, parent: node.parentId, title: node.title, statement: statementOf(node) };
}

function tieOf(edge: Edge): Tie {
  const { to, relation, twoWay } = edge;
  return { to, relation, side: SIDES.get(relation), words: relationOf(edge), twoWay };
}
