import * as z from "zod";
import type { Move, Thought } from "../../run/thoughts";
import { plural } from "../../run/words";
import { needsOf } from "./needs";
import { bestOf, confidenceOf, mostVisitedPath, spentOf, stepsUnder, visitsOf } from "./selection";
import { sections } from "../digest-lines";
import { byAction, contentOf } from "../moves";
import { alsoCalled, Count, Fraction, readParameters } from "../parameters";
import type { Applied, Pattern } from "../pattern";
import {
  addStep,
  evaluationOf,
  isAlive,
  linesOf,
  placeOf,
  progressOf,
  prune,
  prunedLines,
  Pruning,
  rootOf,
  scored,
  type Search,
  SEARCH_SETTINGS,
  solutionsOf,
  STEP_FIELDS,
  type StepFields,
} from "../search";
import { idsOf } from "../structure";

const Settings = z.object({
  explorationConstant: z
    .number()
    .min(0)
    .default(Math.SQRT2)
    .describe("How much UCB1 favours what has had few visits."),
  simulationDepth: alsoCalled(
    Count.default(5).describe("The most steps from the question, a rollout's included."),
    "maxDepth",
  ),
  rolloutPolicy: alsoCalled(
    z.enum(["random", "heuristic", "neural"]).default("heuristic"),
    "rolloutStrategy",
    "simulationPolicy",
  ),
  maxSimulations: alsoCalled(Count.default(50), "simulations"),
  explorationBudget: Count.optional().describe("The most expansions and rollouts, together."),
  timeLimit: z
    .number()
    .positive()
    .optional()
    .describe("In milliseconds, from the question to the latest move."),
  confidenceThreshold: Fraction.default(0.9).describe(
    "A solution's value, or the leading first step's share of the visits, that ends the search.",
  ),
  seed: z.int().default(1),
  ...SEARCH_SETTINGS,
});

const Fields = z.object({ ...STEP_FIELDS, isRollout: z.boolean().optional() });
const UNVISITED = { visits: 0, totalValue: 0, meanValue: 0, untriedActions: [] };

export interface Mcts extends Search {
  settings: z.infer<typeof Settings>;
}

function create(mcts: Mcts, move: Move): Applied {
  const root = { kind: "question", content: contentOf(move), status: "active", metadata: UNVISITED };
  return at(mcts, addStep(mcts, undefined, root).id);
}

function grow(mcts: Mcts, move: Move): Applied {
  const fields = readParameters(Fields, move.parameters);
  const [parent, contents] = placeOf(mcts, move, fields);
  const kind = fields.isConclusion ? "conclusion" : fields.isRollout ? "rollout" : "step";
  const status = fields.isConclusion ? "terminal" : "untried";
  const ids = contents.map(
    (content) => addStep(mcts, parent, { kind, content, status, metadata: UNVISITED }).id,
  );
  if (fields.alternatives) mcts.structure.update(parent.id, { metadata: { expanded: true } });
  for (const id of ids) mark(mcts, id, fields);
  listUntried(mcts, parent.id);
  return at(mcts, ids.at(-1) ?? parent.id);
}

/** Each score is one simulation. */
function mark(mcts: Mcts, id: string, { evaluationScore, isSolution, isTerminal }: StepFields): void {
  const { structure } = mcts;
  if (evaluationScore !== undefined) propagate(mcts, id, 1, evaluationScore);
  const thought = structure.get(id);
  if (isAlive(thought) && thought.parentId && (isSolution || isTerminal))
    structure.update(id, { status: isSolution ? "solution" : "terminal" });
}

function propagate(mcts: Mcts, id: string, moreVisits: number, moreValue: number): void {
  for (const thought of mcts.structure.pathTo(id)) {
    const visits = visitsOf(thought) + moreVisits;
    const totalValue = Math.min(visits, Math.max(0, Number(thought.metadata.totalValue) + moreValue));
    const score = visits > 0 ? totalValue / visits : undefined;
    const metadata = { visits, totalValue, meanValue: score ?? 0 };
    const tried = thought.status === "untried" && visits > 0;
    mcts.structure.update(thought.id, { score, metadata, ...(tried && { status: "active" }) });
    if (tried) listUntried(mcts, thought.parentId);
  }
}

function listUntried(mcts: Mcts, id: string | undefined): void {
  if (id === undefined) return;
  const untried = stepsUnder(mcts, id).filter(({ status }) => status === "untried");
  mcts.structure.update(id, { metadata: { untriedActions: untried.map((each) => each.id) } });
}

function evaluate(mcts: Mcts, move: Move): Applied {
  const [id, fields] = evaluationOf(mcts, move);
  mark(mcts, id, fields);
  return at(mcts, id);
}

function cut(mcts: Mcts, move: Move): Applied {
  const id = prune(mcts, move);
  listUntried(mcts, mcts.structure.get(id).parentId);
  return at(mcts, id);
}

function at(mcts: Mcts, current: string): Applied {
  const { visits, totalValue, meanValue } = mcts.structure.get(current).metadata;
  const whole = {
    simulations: visitsOf(rootOf(mcts)),
    confidence: confidenceOf(mcts),
    mostVisitedPath: idsOf(mostVisitedPath(mcts)),
  };
  return { current, figures: { visits, totalValue, meanValue, ...whole } };
}

const visited = (thought: Thought): string =>
  visitsOf(thought) > 0 ? `${plural(visitsOf(thought), "visit")}, mean ${scored(thought)}` : "untried";

export const mcts: Pattern<Mcts["settings"], Mcts> = {
  name: "mcts",
  version: "1.0.0",
  summary:
    "Monte Carlo tree search, which spends its effort where results have been good or few: for choices whose worth shows only later.",
  settings: Settings,
  fields: [Fields, Pruning],
  // An expansion or a rollout takes two requests: one to write it, and one to mark it.
  efforts: {
    quick: { explorationBudget: 4, maxSimulations: 12, simulationDepth: 3 },
    standard: { explorationBudget: 12, maxSimulations: 36, simulationDepth: 4 },
    exhaustive: { explorationBudget: 29, maxSimulations: 87, simulationDepth: 6 },
  },
  init: (settings, structure) => ({ settings, structure }),
  apply: byAction<Mcts>("mcts", { create, continue: grow, branch: grow, evaluate, prune: cut }),
  deleted(state, [top]) {
    if (!top?.parentId) return;
    propagate(state, top.parentId, -visitsOf(top), -Number(top.metadata.totalValue));
    listUntried(state, top.parentId);
  },
  next: needsOf,
  progress(state) {
    const { maxSimulations, explorationBudget = Infinity } = state.settings;
    return progressOf(
      needsOf(state),
      Math.max(visitsOf(rootOf(state)) / maxSimulations, spentOf(state) / explorationBudget),
    );
  },
  digest(state) {
    const firstSteps = stepsUnder(state, rootOf(state).id).sort((a, b) => visitsOf(b) - visitsOf(a));
    return {
      best: bestOf(state).id,
      sections: sections({
        "Most visited path": linesOf(mostVisitedPath(state).slice(1), visited),
        "First steps": linesOf(firstSteps, visited),
        Solutions: linesOf(solutionsOf(state)),
        Pruned: prunedLines(state),
      }),
    };
  },
};
