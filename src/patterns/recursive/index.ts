import { byAction } from "../moves";
import type { Pattern } from "../pattern";
import { digestOf } from "./digest";
import { FIELDS, MOVES } from "./moves";
import { needsOf } from "./needs";
import { type Recursion, Settings } from "./state";
import { indexed } from "./ties";

function reindex(state: Recursion): void {
  Object.assign(state, indexed(state.settings, state.structure));
}

export const recursive: Pattern<Recursion["settings"], Recursion> = {
  name: "recursive",
  version: "1.0.0",
  summary:
    "Splits a problem until its parts are easy, and combines their answers: for an estimate, a proof or a plan.",
  settings: Settings,
  fields: FIELDS,
  // Each problem takes a request to answer it, and at most half of them another to split it.
  efforts: {
    quick: { maxProblems: 7, maxRecursionDepth: 2 },
    standard: { maxProblems: 17, maxRecursionDepth: 3 },
    exhaustive: { maxProblems: 40, maxRecursionDepth: 4, maxSubproblems: 4 },
  },
  init: indexed,
  apply: byAction("recursive", MOVES),
  updated: reindex,
  deleted: reindex,
  next: needsOf,
  progress: ({ unanswered, waits }) => 1 - unanswered.size / waits.order,
  digest: digestOf,
};
