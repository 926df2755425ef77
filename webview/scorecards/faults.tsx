import type { VNode } from "preact";
import { Note } from "../parts/note";

/** As typed, not as Markdown: a fault quotes the very text that was wrong. */
export function Faults({ faults }: { faults: string[] }): VNode {
  return (
    <Note name="error" tone="error">
      <strong>It failed the checks, and its author could not put it right.</strong>
      <ul>
        {faults.map((fault) => (
          <li key={fault}>{fault}</li>
        ))}
      </ul>
    </Note>
  );
}
