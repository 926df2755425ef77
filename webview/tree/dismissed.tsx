import type { VNode } from "preact";
import type { Entry } from "../../src/views/entries";
import { Note } from "../parts/note";
import { usePage } from "../run";

export function Dismissed({ entry }: { entry: Entry }): VNode | null {
  const reason = usePage().state.dismissed?.get(entry.node.id);
  if (reason === undefined) return null;
  return (
    <Note name="eye-closed" tone="quiet">
      <p>
        <strong>Dismissed.</strong> {reason}
      </p>
    </Note>
  );
}
