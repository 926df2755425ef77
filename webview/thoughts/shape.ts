import { answerOf, clustersOf, listingOf, scoreOf } from "../../src/views/thoughts/standing";
import type { RunView } from "../run";
import type { Shape, Shelf } from "../shape";
import { Card } from "./card";
import { Result } from "./result";

export const THOUGHTS: Shape = { shelvesOf, Result, Scorecard: Card };

function shelvesOf({ state }: RunView): Shelf[] {
  const answer = answerOf(state);
  const shelves = clustersOf(state).map((cluster): Shelf => {
    const [title, thoughts] = listingOf(cluster);
    const items = thoughts.flatMap((thought) => {
      const node = state.nodes.get(thought.id);
      return node ? { node, name: node.id, score: scoreOf(thought) } : [];
    });
    return { title, items };
  });
  return answer ? [{ title: "Answer", items: [{ node: answer }] }, ...shelves] : shelves;
}
