import * as z from "zod";
import { modelOf } from "../../agent/agent-run";
import { answerParts } from "../../agent/answer-parts";
import { ask } from "../../agent/ask";
import { checkCitations } from "../../agent/evidence";
import { Holds, type Node, type Scorecard } from "../../run/records";
import { orLost, StepLost } from "../../run/run";
import { judgePrompt, judgeRole, judgeShared } from "./prompts/judge";
import type { Job } from "./tree";

const ORIGIN = z
  .enum(["this_change", "there_before"])
  .describe(
    "there_before only if the same fault could be shown in the code as it was. If the change wrote it, made it reachable or took its guard away, this_change.",
  );

/** One judge's scorecard, from a fresh context. A judge who holds on to a made-up quote is lost. */
export async function judge(job: Job, node: Node, seat: number, round = 1): Promise<Scorecard | StepLost> {
  const { run, preset, words, quotable } = job;
  const role = judgeRole(preset, seat);
  const model = modelOf(run, role);
  const parts = answerParts(model.small, quotable);
  // Reasons come before answers, so that each answer is drawn from its reason and not the other way round.
  const mark = z
    .object({ reason: parts.text("One sentence."), score: z.literal([0, 1, 2, 3]) })
    .meta({ id: "mark" });
  const schema = z.object({
    citations: parts.citations("The lines that decide it."),
    reason: parts.text("What you checked and what you found, in two to four sentences."),
    holds: Holds,
    ...(model.small
      ? {}
      : { question: z.string().describe("If you cannot tell, what would settle it. Otherwise empty.") }),
    ...(job.hasDiff ? { origin: ORIGIN } : {}),
    marks: z.object(Object.fromEntries(preset.dimensions.map(({ key }) => [key, mark]))),
  });

  const key = `${node.id}/judge/${seat}${round > 1 ? "/again" : ""}`;
  const answer = await orLost(
    ask(run, {
      key,
      role,
      shared: judgeShared(job),
      own: judgePrompt(preset, node, seat),
      schema,
      check({ citations: claims, holds, marks, ...rest }) {
        const { citations, faults, correct } = checkCitations(run.source, claims, words);
        const reason = correct(rest.reason);
        const asked = typeof rest.question === "string" ? correct(rest.question) : "";
        const question = holds === "cannot_tell" ? asked || reason : undefined;
        for (const each of Object.values(marks)) each.reason = correct(each.reason);
        const before = rest.origin === "there_before" || undefined;
        return { value: { model: model.name, holds, reason, question, before, citations, marks }, faults };
      },
      usable: ({ faults }) => faults.length === 0,
    }),
  );
  if (answer instanceof StepLost) return answer;
  const card: Scorecard = {
    type: "scorecard",
    node: node.id,
    rubric: preset.name,
    judge: seat,
    round,
    ...answer.value,
  };
  run.put(card);
  return card;
}
