import type { RunState } from "../../run/state";
import { answerOf, bestOf, digestOf } from "./standing";

/** What a line of thought adds to a run's JSON. */
export function thoughtsJson(state: RunState): object {
  const { pattern, why, settings, progress = 0, edges } = state.thinking ?? {};
  const answer = answerOf(state);
  return {
    answer: answer ? { node: answer.id, title: answer.title, text: answer.fields.answer } : null,
    pattern: pattern ?? null,
    patternReason: why,
    settings,
    progress,
    edges: [...(edges?.values() ?? [])],
    digest: { best: bestOf(state)?.id ?? null, sections: digestOf(state) },
    memos: [...state.memos.values()].map(({ id, title, fields }) => ({ id, title, fields })),
  };
}

/** What a thought has in place of a ruling, for its entry among the nodes. */
export function thoughtJson({ thinking }: RunState, id: string): object | undefined {
  const thought = thinking?.thoughts.get(id);
  if (!thought) return undefined;
  const { status = null, score = null, timestamp, metadata } = thought;
  return { verdict: status, score, timestamp, metadata };
}
