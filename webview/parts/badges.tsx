import type { VNode } from "preact";
import { badgesOf, type Entry } from "../../src/views/entries";
import { usePage } from "../run";
import "./badges.css";

/** Not the toolkit's tags: those carry a `style` attribute, which the page's policy refuses. */
export function Badges({ entry }: { entry: Entry }): VNode {
  const { state } = usePage();
  return (
    <>
      {badgesOf(state, entry).map((badge) => (
        <span key={badge} class="badge">
          {badge}
        </span>
      ))}
    </>
  );
}
