import type { VNode } from "preact";
import type { Node } from "../../src/run/records";
import { Note } from "../parts/note";

/** As typed, not as Markdown: a fault quotes the very text that was wrong. */
export function Faults({ node: { faults = [] } }: { node: Node }): VNode | null {
  if (faults.length === 0) return null;
  return (
    <Note name="error" tone="error">
      <strong>Its author could not put these faults right.</strong>
      <ul>
        {faults.map((fault) => (
          <li key={fault}>{fault}</li>
        ))}
      </ul>
    </Note>
  );
}
