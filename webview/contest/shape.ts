import type { Node } from "../../src/run/records";
import { twoPlaces } from "../../src/run/words";
import { nameOf } from "../../src/views/contest/boards";
import { resultOf } from "../../src/views/contest/result";
import type { RunView } from "../run";
import type { Shape, Shelf } from "../shape";
import { candidatesOf } from "./candidates";
import { Phases } from "./phases";
import { Result } from "./result/result";
import { Scorecard } from "./scorecard/scorecard";

export const CONTEST: Shape = { shelvesOf, Progress: Phases, Result, Scorecard };

function shelvesOf(run: RunView): Shelf[] {
  const result = resultOf(run.state, run.boards);
  const scoreOf = (node: Node, mean?: number): string | undefined => {
    const score = node === result?.node ? result.score : mean;
    return score === undefined ? undefined : twoPlaces(score);
  };
  return Object.entries({ final: "Result", solution: "Solutions", proposal: "Proposals" })
    .map(([kind, title]) => ({
      title,
      items: candidatesOf(run, kind).map(({ node, standing }) => ({
        node,
        name: nameOf(node),
        score: scoreOf(node, standing?.mean),
      })),
    }))
    .filter(({ items }) => items.length > 0);
}
