import * as z from "zod";
import { answerParts } from "../../agent/answer-parts";
import type { Checked } from "../../agent/ask";
import { checkCitations } from "../../agent/evidence";
import type { Citation } from "../../run/citation";
import type { Node } from "../../run/records";
import { shorten } from "../../run/words";
import { type Claim, type Replacement, verifyEdit } from "../../source/cite";
import { targetLabel, touches } from "../../source/target";
import type { Job } from "./tree";
import { deferralIn, hedgeIn } from "./wording";

/** Filled by code. */
export const FRAMING_FIELD = "parent_framing";
/** The author's own opinion, which judges never see. */
export const VERDICT_FIELD = "verdict_provisional";
/** Doubt is what these are for. */
const MAY_HEDGE = ["assumptions", "alternative_interpretations"];

const MAX_TITLE = 100;

/** A child as its author writes it. */
export interface ChildAnswer {
  citations: Claim[];
  fields: Record<string, string>;
  title: string;
  edits?: Replacement[];
}

/** The part of a node that comes from its author, checked. */
export type Child = Pick<Node, "title" | "fields" | "citations" | "edits" | "faults">;

/** The evidence comes first and the title last, so that each is written from what stands above it. */
export function childSchema({ run, preset, quotable }: Job): z.ZodType<ChildAnswer> {
  const { small } = run.models.balanced;
  const parts = answerParts(small, quotable);
  const verdict = z
    .enum([preset.labels.advances, preset.labels.kept, preset.labels.pruned])
    .describe("Your own verdict.");
  const fields = preset.fields
    .filter(({ key }) => key !== FRAMING_FIELD)
    .map(({ key, description }) => [key, key === VERDICT_FIELD ? verdict : parts.text(description)] as const);
  const edit = z.object({
    path: z.string(),
    old: z
      .string()
      .describe("Text that is in the file exactly once, character for character, without line numbers."),
    new: z.string().describe("What replaces it."),
  });
  const edits = z
    .array(edit)
    .describe(
      "The proposed fix as edits, which must work by themselves. Empty if no fix is needed, or it is too large.",
    );
  const child = z.object({
    citations: parts.citations("The lines that it is about first, then any others that it rests on."),
    fields: z.object(Object.fromEntries(fields)),
    title: parts.text("Ten words at most, in plain text, that tell it apart from others in a list."),
  });
  return (preset.fixEdits && !small ? child.extend({ edits }) : child).meta({ id: preset.subject });
}

/** The child's own `faults` block it. A faulty edit is worth a repair too, but a finding stands without its edits. */
export function checkChild(job: Job, answer: ChildAnswer): Checked<Child> {
  const { run, scope, words } = job;
  const cited = checkCitations(run.source, answer.citations, words);
  const inScope = (citation: Citation): boolean =>
    !scope || (citation.kind === "file" && touches(scope, citation));
  const citations = cited.citations.toSorted((a, b) => Number(inScope(b)) - Number(inScope(a)));
  const faults = [
    ...cited.faults,
    ...Object.entries({ title: answer.title, ...answer.fields }).flatMap(wordingFaults),
  ];
  if (scope && cited.faults.length === 0 && !citations.some(inScope)) {
    faults.push(`No citation is within the lines under review, ${targetLabel(scope).replace(":", " at ")}.`);
  }

  const edits = (answer.edits ?? []).map((edit) => verifyEdit(run.source, edit));
  const editFaults = edits.filter((edit) => typeof edit === "string");
  const fields = Object.entries(answer.fields).map(([key, text]) => [key, cited.correct(text)] as const);
  const value: Child = {
    title: shorten(answer.title.replaceAll("`", ""), MAX_TITLE),
    fields: Object.fromEntries(fields),
    citations,
    // Half of a fix is worse than none.
    edits:
      edits.length > 0 && editFaults.length === 0
        ? edits.filter((edit) => typeof edit !== "string")
        : undefined,
    faults: faults.length > 0 ? faults : undefined,
  };
  return { value, faults: [...faults, ...editFaults] };
}

function wordingFaults([key, text]: [string, string]): string[] {
  if (text.trim() === "") return [`${key} is blank.`];
  const deferral = deferralIn(text);
  if (deferral) return [`${key} puts work off ("${deferral}").`];
  const hedge = MAY_HEDGE.includes(key) ? undefined : hedgeIn(text);
  return hedge ? [`${key} hedges ("${hedge}").`] : [];
}
