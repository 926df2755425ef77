import * as z from "zod";
import type { Move, Thought } from "../../run/thoughts";
import { plural, twoPlaces } from "../../run/words";
import type { Mcts } from "./index";
import { bestOf, confidenceOf, draw, select, spentOf, stepsUnder, ucb1, visitsOf } from "./selection";
import { ask, Prose } from "../ask";
import type { Need } from "../pattern";
import { conclusionOf, depthOf, rootOf, solutionsOf, thoughtsOf } from "../search";
import { conclusion, expansion, lineTo, valuation } from "../search/needs";
import { playOut, playOutSeveral } from "../search/prompts";

/** One at a time, since each selection depends on the result of the last. */
export function needsOf(mcts: Mcts): Need[] {
  if (conclusionOf(mcts)) return [];
  const step = limitOf(mcts) ?? simulation(mcts);
  if (typeof step !== "string") return [step];
  return solutionsOf(mcts).length > 0 ? [] : [conclusion(mcts, bestOf(mcts).id, step)];
}

function limitOf(mcts: Mcts): string | undefined {
  const { maxSimulations, timeLimit = Infinity, confidenceThreshold } = mcts.settings;
  const root = rootOf(mcts);
  const confidence = confidenceOf(mcts);
  if (confidence > 0 && confidence >= confidenceThreshold)
    return `confidence has reached ${twoPlaces(confidence)}`;
  if (visitsOf(root) >= maxSimulations) return "the simulations are spent";
  return Date.parse(mcts.structure.now) - Date.parse(root.timestamp) >= timeLimit
    ? "the time is up"
    : undefined;
}

/** What the next simulation needs, or why there can be none. */
function simulation(mcts: Mcts): Need | string {
  const { rolloutPolicy, simulationDepth, maxSimulations, explorationBudget = Infinity } = mcts.settings;
  const played = thoughtsOf(mcts).find(({ kind, status }) => kind === "rollout" && status === "untried");
  if (played) return valuation(mcts, [played], "the end of a rollout");
  const node = select(mcts);
  if (!node) return "every line has been tried";
  const room = simulationDepth - depthOf(node);
  const affordable = spentOf(mcts) < explorationBudget;
  if (node.status !== "untried") {
    const why = node.parentId
      ? `UCB1 ${twoPlaces(ucb1(mcts, node))}`
      : "the question has room for more first steps";
    return affordable
      ? expansion(mcts, node.id, `expand ${node.id}: ${why}`, room === 1)
      : "the budget is spent";
  }
  if (rolloutPolicy !== "neural" && room > 0 && affordable) return rollout(mcts, node, room);
  // UCB1 tries every sibling before it returns to any, so they may as well be marked together.
  const siblings = stepsUnder(mcts, node.parentId ?? "").filter(
    ({ id, status }) => status === "untried" && id !== node.id,
  );
  return valuation(mcts, [node, ...siblings].slice(0, maxSimulations - visitsOf(rootOf(mcts))), "untried");
}

/** A whole rollout is one request, and not one for each step. */
function rollout(mcts: Mcts, { id }: Thought, room: number): Need {
  const { rolloutPolicy, branchingFactor } = mcts.settings;
  const moves = (steps: string[] = []): Move[] => [
    { action: "continue", nodeId: id, content: steps.join("\n\n"), parameters: { isRollout: true } },
  ];
  const request: Need["request"] = () => {
    const [line, most] = [lineTo(mcts, id), plural(room, "step")];
    const way = { steps: z.array(Prose).min(1).max(room) };
    if (rolloutPolicy === "heuristic")
      return ask("thinker", playOut(most), line, way, ({ steps }) => moves(steps));
    const fields = { ways: z.array(z.object(way)).min(1).max(branchingFactor) };
    return ask("thinker", playOutSeveral(branchingFactor, most), line, fields, ({ ways }) =>
      moves(draw(mcts, id, ways)?.steps),
    );
  };
  const suggestion = `simulate ${id}: play it out for up to ${plural(room, "step")}, with isRollout and an evaluationScore`;
  return { action: "continue", nodeId: id, suggestion, how: "action continue", request };
}
