import type { VNode } from "preact";
import { matchInWords } from "../../../src/views/tree/anchors";
import { Fold } from "../../parts/fold";
import { Phrase, Prose } from "../../prose/prose";
import { usePage } from "../../run";

/** How the run took the terms that the project's term sheet may define. */
export function Terms(): VNode | null {
  const { anchors } = usePage().state;
  if (!anchors?.terms.length) return null;
  return (
    <Fold summary={<h2>Terms</h2>}>
      <ul>
        {anchors.terms.map((anchor, index) => (
          <li key={index}>
            <strong>{anchor.term}</strong> <span class="muted">{matchInWords(anchor, anchors)}.</span>{" "}
            <Phrase text={anchor.sense} />
          </li>
        ))}
      </ul>
      {anchors.answer && <Prose text={`Your answer: ${anchors.answer}`} />}
    </Fold>
  );
}
