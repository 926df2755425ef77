import type { RunState } from "../../run/state";
import { plural, shorten } from "../../run/words";
import type { Stage } from "../summary";
import { answerOf } from "./standing";

/** "Keep carts in SQLite · 14 thoughts" */
export function thoughtsHeadline(state: RunState, stage: Stage): string {
  const count = state.thinking?.thoughts.size ?? 0;
  if (stage !== "finished") return count > 0 ? plural(count, "thought") : "";
  const answer = answerOf(state);
  return [answer && shorten(answer.title, 80), plural(count, "thought")].filter(Boolean).join(" · ");
}
