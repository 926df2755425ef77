import * as z from "zod";
import { modelOf } from "../../agent/agent-run";
import { answerParts } from "../../agent/answer-parts";
import { ask } from "../../agent/ask";
import { paragraphs } from "../../agent/material";
import type { Job } from "../../judging/job";
import type { Check } from "../../run/change";
import { needed } from "../../run/run";
import { ROOT } from "../../run/state";
import { shorten } from "../../run/words";
import { changesOf, Edits } from "../../source/edits";
import { SHORTEST_QUOTE, squeeze } from "../../source/quote";
import { checkInWords } from "../../views/change/work";
import { checkMaterial, checkOf } from "../change/checks";
import { diffMaterial, edit, type Edited } from "../change/edit";
import { ROLES } from "./prompts";

/** A test or a fix, and what came of running it. */
export interface Trial extends Edited {
  holds: boolean;
  /** Why it holds or does not, as a sentence. */
  why: string;
  /** Its diff and the check's output, for whoever comes next. */
  account: string;
}

export function trialOf(
  { run }: Job,
  work: Edited,
  check: Check | undefined,
  holds: boolean,
  why: string,
): Trial {
  if (check) run.put(check);
  const outcome = holds ? "advances" : "pruned";
  run.put({
    type: "ruling",
    node: work.id,
    outcome,
    label: holds ? "PASSED" : "FAILED",
    group: outcome,
    working: [why],
  });
  return {
    ...work,
    holds,
    why,
    account: paragraphs(diffMaterial("diff", work.files), check && checkMaterial(check)),
  };
}

/** A test is written and run. It holds if the check then fails, and a judge finds that the fault is why. */
export async function tryTest(job: Job, cycle: number, last: Trial | undefined): Promise<Trial> {
  const { run } = job;
  const test = await edit(job, {
    node: { id: `test${cycle}`, parentId: ROOT, kind: "test", name: `Test ${cycle}`, cycle },
    role: ROLES.tester,
    prompt: paragraphs(
      last &&
        `An earlier try came to nothing, and its edits are not in your copy. ${last.why}\n${last.account}`,
      "Write the test.",
    ),
    edits: new Edits(run.source),
    notes: (parts) => ({
      expected: parts.text("What the test will see today, and what it will see once the fault is mended."),
    }),
  });
  const check =
    test.files.length > 0 ? await checkOf(run, test.id, changesOf(run.source, test.files)) : undefined;
  if (!check) return trialOf(job, test, check, false, `No test was written: ${test.summary}`);
  if (check.passed)
    return trialOf(
      job,
      test,
      check,
      false,
      "The check still passed, so it does not run the test, or the test does not show the fault.",
    );

  const reading = await read(job, test, check);
  const why = `The check ${checkInWords(check)}, ${reading.confirms ? "and a judge finds that the fault is why" : "but for another reason"}. ${reading.reason}`;
  return trialOf(job, test, { ...check, reading }, reading.confirms, why);
}

/** The judge sees the test and what it printed, and none of its author's notes. */
async function read({ run, brief }: Job, test: Edited, check: Check): Promise<NonNullable<Check["reading"]>> {
  const { name: model, small } = modelOf(run, ROLES.witness);
  const asked = ask(run, {
    key: `${test.id}/judge/1`,
    role: ROLES.witness,
    shared: brief,
    own: paragraphs(
      diffMaterial("test", test.files),
      checkMaterial(check),
      "Does this failure prove the fault?",
    ),
    schema: z.object({
      quote: z.string().describe("One line of the output. Empty only if there is none."),
      reason: answerParts(small).text("Why the test failed, in a sentence or two."),
      proves_the_fault: z.enum(["yes", "no"]),
    }),
    check({ quote, reason, proves_the_fault: proves }) {
      const found = squeeze(quote).length >= SHORTEST_QUOTE && squeeze(check.output).includes(squeeze(quote));
      const unfounded = proves === "yes" && !found;
      return {
        value: {
          confirms: proves === "yes",
          reason: reason.trim(),
          quote: found ? quote.trim() : undefined,
          model,
        },
        faults: unfounded
          ? [`The quote “${shorten(quote, 80)}” is not in the output. Without one, nothing is proven.`]
          : [],
      };
    },
    usable: ({ faults }) => faults.length === 0,
    askAgain: true,
  });
  return (await needed(asked, "The test failed, but no judge could say why")).value;
}
