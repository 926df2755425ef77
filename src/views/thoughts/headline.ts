import type { RunState } from "../../run/state";
import { plural, shorten } from "../../run/words";
import type { Stage } from "../summary";
import { answerOf } from "./standing";

/** "Keep carts in SQLite · 14 thoughts" */
export function thoughtsHeadline(state: RunState, stage: Stage): string {
  const [thoughts, notes] = [state.thinking?.thoughts.size ?? 0, state.memos.size];
  const answer = stage === "finished" && answerOf(state);
  const parts = [
    answer && shorten(answer.title, 80),
    thoughts > 0 && plural(thoughts, "thought"),
    notes > 0 && plural(notes, "note"),
  ];
  return parts.filter(Boolean).join(" · ") || (stage === "finished" ? "no thoughts" : "");
}
