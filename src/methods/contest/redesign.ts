import * as z from "zod";
import { answerParts } from "../../agent/answer-parts";
import { ask } from "../../agent/ask";
import { paragraphs } from "../../agent/material";
import type { Verdict } from "../../judging/panel";
import { needed } from "../../run/run";
import type { Cycle } from "./cycle";
import { checkNotes } from "./notes";
import { analysisPrompt, analystRole } from "./prompts/analyst";
import { dossier } from "./prompts/writer";
import { type Task, withAnswer } from "./task";

interface Analysis {
  lessons: string[];
  /** For the user. Empty unless one was called for. */
  question: string;
}

/** One step works out why every solution fell short, and what the next ones should do differently. */
export async function analyse(
  task: Task,
  cycle: Cycle,
  verdict: Verdict,
  earlier: { lessons: string[]; mustAsk: boolean },
): Promise<Analysis> {
  const { run, tier, brief } = task;
  const parts = answerParts(run.models[tier].small);
  const role = analystRole(tier);
  const id = cycle.key("redesign-analysis");
  const plain = z.object({
    citations: parts.anyCitations("The code or the constraints that stand in the way."),
    why: parts.text("What the solutions got wrong, each and together, and the cause behind that."),
    lessons: parts.list("What the next attempt must do or avoid.", 1, 6),
  });
  const schema: z.ZodType<z.infer<typeof plain> & { question?: string }> = earlier.mustAsk
    ? plain.extend({ question: parts.text("The one question for the owner.").min(1) })
    : plain;
  const { value } = await needed(
    ask(run, {
      key: id,
      role,
      shared: brief,
      own: paragraphs(dossier(task, role, verdict), analysisPrompt(earlier.lessons, earlier.mustAsk)),
      schema,
      check({ citations, why, lessons, question = "" }) {
        const checked = checkNotes(task, citations, { why, lessons, question });
        return { ...checked, value: { ...checked.value, lessons } };
      },
      askAgain: true,
    }),
    "Every solution fell short, and the cause could not be worked out",
  );
  const { fields, citations, lessons } = value;
  run.put({
    type: "memo",
    id,
    title: "Why every solution fell short",
    fields,
    citations,
    nodes: [],
    panel: verdict.hearing.id,
  });
  return { lessons, question: fields.question ?? "" };
}

/** Ends the run with a question. Once it is answered, this gives the task as the answer has changed it. */
export function escalate(task: Task, cycle: Cycle, question: string): Task {
  const message = "No solution was good enough, even after two redesigns.";
  const answer = task.run.question(
    { key: cycle.key("escalation"), text: question },
    { status: "ESCALATED", reason: "escalated", message },
  );
  return withAnswer(task, question, answer);
}
