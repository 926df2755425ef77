import type { RunState } from "../../run/state";
import { writtenAs } from "../written";
import { type Board, boardsOf, latest } from "./boards";
import { outputOf } from "./names";
import { resultOf } from "./result";

/** What a contest adds to a run's JSON. */
export function contestJson(state: RunState): object {
  const boards = boardsOf(state);
  const result = resultOf(state, boards);
  return {
    strategy: latest(boards, "evaluation")?.strategy?.name,
    output: result && writtenAs(state, outputOf(state)),
    result: result && {
      node: result.node.id,
      best: result.best.id,
      weak: result.strategy.weak,
      worse: result.worse,
    },
    degraded: boards.some(({ tally }) => tally?.degraded),
    imported: state.header.imported,
    panels: boards.map(panelJson),
  };
}

function panelJson({ panel, tally, ballots }: Board): object {
  return {
    purpose: panel.purpose,
    cycle: panel.cycle,
    degraded: tally?.degraded ?? false,
    debate: tally?.debate,
    standings: tally?.standings ?? [],
    disputes: tally?.disputes ?? [],
    judges: ballots.map(({ judge, model, ranking, cards }) => ({
      judge,
      model,
      ranking,
      scores: Object.fromEntries(Object.entries(cards).map(([node, { score }]) => [node, score])),
    })),
  };
}
