import type { RunState } from "../../run/state";
import { plural } from "../../run/words";
import { outOfFive } from "../contest/boards";
import type { Stage } from "../summary";
import { offerOf, upshotOf } from "./outcome";
import { sizeOf } from "./patch";
import { ofKind, workOf } from "./work";

/** "patch ready · 2 files, +12 −3 · 4.30/5" or, until then, how far the run has come. */
export function changeHeadline(state: RunState, stage: Stage): string {
  const work = workOf(state);
  if (stage === "finished") {
    const { brief, score } = upshotOf(state, work, true) ?? {};
    const offer = offerOf(state);
    return [brief, offer && sizeOf(offer.files), outOfFive(score)].filter(Boolean).join(" · ");
  }
  const tasks = ofKind(work, "task");
  const done = tasks.filter(({ outcome }) => outcome === "advances").length;
  if (done > 0) return `${done} of ${plural(tasks.length, "task")} done`;
  const tries = work.length - tasks.length;
  // While it goes, its phase says more than a count would.
  return stage === "halted" && tries > 0 ? plural(tries, "attempt") : "";
}
