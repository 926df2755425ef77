import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { post } from "../host";
import { Note } from "../parts/note";
import { Button, TextArea } from "../parts/toolkit";
import { Prose } from "../prose/prose";

/** The answer stays in the box until the run has resumed, so nothing typed is lost if it cannot. */
export function Question({ text }: { text: string }): VNode {
  const [typed, setTyped] = useState("");
  const answer = typed.trim();
  const send = (): void => {
    if (answer) post({ type: "resume", answer });
  };
  const sendOnControlEnter = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (key === "Enter" && (ctrlKey || metaKey)) send();
  };
  return (
    <Note name="comment-discussion" tone="info">
      <div class="question stack">
        <Prose text={text} />
        <TextArea label="Your answer" value={typed} onInput={setTyped} onKeyDown={sendOnControlEnter} />
        <Button disabled={!answer} onClick={send}>
          Answer and resume
        </Button>
      </div>
    </Note>
  );
}
