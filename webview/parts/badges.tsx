import type { VNode } from "preact";
import "./badges.css";

/** Not the toolkit's tags: those carry a `style` attribute, which the page's policy refuses. */
export function Badges({ texts }: { texts: (string | false | undefined)[] }): VNode {
  return (
    <>
      {texts.filter(Boolean).map((text) => (
        <span key={text} class="badge">
          {text}
        </span>
      ))}
    </>
  );
}
