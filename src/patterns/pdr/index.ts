import { sum } from "../../run/sum";
import type { Pattern } from "../pattern";
import { digestOf } from "./digest";
import { needsOf } from "./needs";
import { advance } from "./passes";
import { apply, FIELDS } from "./routing";
import { Settings } from "./settings";
import { openPass, type Pdr } from "./state";
import { mostPasses } from "./stops";

export const pdr: Pattern<Settings, Pdr> = {
  name: "pdr",
  version: "1.0.0",
  summary:
    "Surveys many subjects, then takes the best few deeper, each by the pattern that suits it: for a wide question.",
  settings: Settings,
  fields: FIELDS,
  efforts: {
    quick: { scanLimit: 6, deepenLimit: 2, subjectEffort: "least", fallback: "sequential" },
    standard: { scanLimit: 8, deepenLimit: 3, subjectEffort: "brief" },
    exhaustive: { scanLimit: 12, deepenLimit: 4, subjectEffort: "brief", maxPasses: 8 },
  },
  init: (settings, structure) => ({
    settings,
    structure,
    passes: [],
    ahead: [...settings.passes],
    listed: false,
    inners: [],
  }),
  apply,
  updated({ inners }, { id, content }) {
    inners.find((inner) => inner.has(id))?.move({ action: "update", nodeId: id, content, parameters: {} });
  },
  deleted(state, gone) {
    state.inners = state.inners.filter(({ rootId }) => state.structure.thoughts.has(rootId));
    // From the leaves up, since a chain or a graph would keep what stands under a deleted thought.
    for (const { id } of gone.toReversed())
      state.inners.find((inner) => inner.has(id))?.move({ action: "delete", nodeId: id, parameters: {} });
    advance(state);
  },
  next: needsOf,
  progress(state) {
    const pass = openPass(state);
    if (!pass) return 1;
    const inners = pass.policy.name === "deepen" ? state.inners.slice(-pass.subjectIds.length) : [];
    const within = sum(inners.map(({ session }) => session.progress())) / (inners.length + 1);
    return (state.passes.length - 1 + within) / mostPasses(state);
  },
  digest: digestOf,
};
