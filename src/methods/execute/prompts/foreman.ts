import type { Role } from "../../../agent/agent-run";
import { ANSWERING, MATERIAL } from "../../../agent/ground-rules";
import { material, paragraphs } from "../../../agent/material";

export const SIZER: Role = {
  name: "sizer",
  tier: "fast",
  work: "judging",
  awaited: true,
  reads: false,
  maxTokens: 2000,
  system: paragraphs(
    `You decide how strong a model a change to a project calls for. A stronger one costs more, and one that is too weak wastes the whole attempt.

- fast: mechanical edits that need no judgement, such as a rename, a changed constant or a corrected spelling.
- balanced: ordinary work, such as a bug fix, a small feature or a test.
- deep: work that needs design, or in which a subtle mistake is likely and costly, such as concurrency, security or a change to how data is kept.`,
    MATERIAL,
    "Your answer is one JSON object.",
  ),
};

export const PLANNER: Role = {
  name: "planner",
  tier: "balanced",
  work: "judging",
  reads: true,
  maxTokens: 8000,
  system: paragraphs(
    `You share out the files of a project among the tasks of a plan, so that tasks which have nothing to do with each other can be done at the same time.

For each task, name every file that it will have to create, edit or delete, its tests and documents included. Whoever does the task can edit only those, so when in doubt, name the file. Tasks that share a file are done in turn. Also name the earlier tasks whose result it builds on, such as one that adds a function which it calls.`,
    MATERIAL,
    ANSWERING,
  ),
};

/** Narrows a plan's brief to one of its tasks. */
export function stepBrief(text: string, number: number, of: number): string {
  return paragraphs(
    `That task is a plan of several steps, which are done and judged one by one. Only step ${number} of ${of} is at hand, and from here on the task means that step. The others are somebody else's work, so neither do them nor ask for them.`,
    material("step", text),
  );
}

export const WHOLE = `The steps of that plan were done side by side, by people who did not see each other's work, and each has passed by itself. What is at hand now is whether they fit together: names, signatures and data agree where they meet, nothing is done twice, and nothing that the plan asks for has fallen between them.`;
