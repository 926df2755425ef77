import type { VNode } from "preact";
import type { Entry } from "../../src/views/entries";
import { Phrase } from "../prose/prose";
import { Note } from "../parts/note";

/** What keeps a node unsettled: a judge's question, or the reason that no judge has answered. */
export function OpenQuestion({ entry: { ruling } }: { entry: Entry }): VNode | null {
  if (!ruling?.question) return null;
  return (
    <Note name="question" tone="warning">
      <p>
        {ruling.holds === "cannot_tell" && <strong>Open question. </strong>}
        <Phrase text={ruling.question} />
      </p>
    </Note>
  );
}
