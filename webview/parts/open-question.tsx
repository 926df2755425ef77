import type { VNode } from "preact";
import type { Entry } from "../../src/views/entries";
import { Phrase } from "../prose/prose";
import { Note } from "./note";

/** What keeps a node unsettled. */
export function OpenQuestion({ entry: { ruling } }: { entry: Entry }): VNode | null {
  if (!ruling?.question) return null;
  return (
    <Note name="question" tone="warning">
      <p>
        <strong>Open question.</strong> <Phrase text={ruling.question} />
      </p>
    </Note>
  );
}
