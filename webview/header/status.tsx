import type { VNode } from "preact";
import { post } from "../host";
import { Note } from "../parts/note";
import { Button, Spinner } from "../parts/toolkit";
import { Prose } from "../prose/prose";
import { usePage } from "../run";
import { Question } from "./question";

/** What the run is doing or how it ended, with the one thing that the reader can do about it. */
export function Status(): VNode {
  const { end, phase } = usePage().state;
  if (!end) {
    return (
      <div class="going">
        <Spinner />
        <p role="status">{phase}…</p>
        <Button appearance="secondary" onClick={() => post({ type: "stop" })}>
          Stop
        </Button>
      </div>
    );
  }
  if (end.question) return <Question key={end.question.key} text={end.question.text} />;
  if (!end.failure) return <Prose text={end.message} />;

  const failed = end.status === "FAILED";
  const resume = <Button onClick={() => post({ type: "resume" })}>Resume</Button>;
  return (
    <Note
      name={failed ? "error" : "debug-pause"}
      tone={failed ? "error" : "warning"}
      action={end.failure.retry_possible && resume}
    >
      {[...new Set([end.message, end.failure.message])].map((text) => (
        <Prose key={text} text={text} />
      ))}
    </Note>
  );
}
