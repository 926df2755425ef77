import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { isExported, post } from "../host";
import { Note } from "../parts/note";
import { HostButton } from "../parts/host-button";
import { TextArea } from "../parts/toolkit";
import { Prose } from "../prose/prose";

/** The answer stays in the box until the run has resumed, so nothing typed is lost if it cannot. */
export function Question({ text, optional }: { text: string; optional?: boolean }): VNode {
  const [typed, setTyped] = useState("");
  const answer = typed.trim();
  const send = (): void => {
    if (answer || optional) post({ type: "resume", answer });
  };
  const sendOnControlEnter = ({ key, ctrlKey, metaKey }: KeyboardEvent): void => {
    if (key === "Enter" && (ctrlKey || metaKey)) send();
  };
  return (
    <Note name="comment-discussion" tone="info">
      <div class="question stack">
        <Prose text={text} />
        {!isExported && (
          <TextArea label="Your answer" value={typed} onInput={setTyped} onKeyDown={sendOnControlEnter} />
        )}
        <HostButton disabled={!answer && !optional} onClick={send}>
          {optional && !answer ? "Go on without" : "Answer and resume"}
        </HostButton>
      </div>
    </Note>
  );
}
