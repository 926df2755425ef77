import { sum } from "../../run/sum";
import { byAction } from "../moves";
import type { Pattern } from "../pattern";
import { digestOf } from "./digest";
import { FIELDS, MOVES } from "./moves";
import { needsOf, testedness } from "./needs";
import { all, type Graph, indexed, Settings } from "./state";

export const graph: Pattern<Graph["settings"], Graph> = {
  name: "graph",
  version: "1.0.0",
  summary:
    "Hypotheses and evidence that support or contradict each other: for a diagnosis, or any question of what is true.",
  settings: Settings,
  fields: FIELDS,
  efforts: {
    quick: { maxHypotheses: 3, findingsPerHypothesis: 2, minInsights: 0 },
    standard: { maxHypotheses: 4, findingsPerHypothesis: 4, minInsights: 1 },
    exhaustive: { maxHypotheses: 5, findingsPerHypothesis: 8, minInsights: 2 },
  },
  init: indexed,
  apply: byAction("graph", MOVES),
  deletes: "node",
  deleted: (state) => Object.assign(state, indexed(state.settings, state.structure)),
  next: needsOf,
  progress(state) {
    const conclusions = all(state, "conclusion");
    if (conclusions.length > 0) return conclusions.some(({ id }) => state.unweighed.has(id)) ? 0.9 : 1;
    const hypotheses = all(state, "hypothesis");
    if (hypotheses.length === 0) return 0;
    return 0.1 + (0.7 * sum(hypotheses.map((each) => testedness(state, each)))) / hypotheses.length;
  },
  digest: digestOf,
};
