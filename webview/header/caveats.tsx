import type { VNode } from "preact";
import { caveatsOf } from "../../src/views/summary";
import { Note } from "../parts/note";
import { Items } from "../prose/prose";
import { usePage } from "../run";

/** Never folded: they say how far everything below can be trusted. */
export function Caveats(): VNode | null {
  const caveats = caveatsOf(usePage().state);
  if (caveats.length === 0) return null;
  return (
    <Note name="warning" tone="warning">
      <ul class={caveats.length === 1 ? "bare" : undefined} aria-label="Caveats">
        <Items texts={caveats} />
      </ul>
    </Note>
  );
}
