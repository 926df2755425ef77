import * as z from "zod";
import type { Place } from "../run/citation";
import { type Claim, REQUEST } from "../source/cite";

/** A place that a small model may quote. It cannot count lines or copy code reliably, but it can pick a line. */
export interface Quotable extends Place {
  lines: [string, ...string[]];
}

/** The parts of which answers are made, sized for the model that has to write them. */
export interface AnswerParts {
  /** Prose. A small model's is bounded, since a constrained decoder is all that makes it stop. */
  text(description: string): z.ZodString;
  citations(description: string): z.ZodType<Claim[]>;
}

const CLAIM = z.object({
  path: z.string().describe(`The file's path in the workspace, or ${REQUEST} for the user's own words.`),
  startLine: z.int(),
  endLine: z.int(),
  quote: z
    .string()
    .describe("One unbroken stretch, copied exactly and without line numbers: one to six lines."),
});

function pickedClaim({ path, startLine, endLine, lines }: Quotable): z.ZodType<Claim> {
  const quote = z.enum(lines).describe("One line, exactly as it stands.");
  return z.object({
    path: z.literal(path),
    startLine: z.literal(startLine),
    endLine: z.literal(endLine),
    quote,
  });
}

export function answerParts(small: boolean, quotable?: Quotable): AnswerParts {
  const claim = (small && quotable ? pickedClaim(quotable) : CLAIM).meta({ id: "citation" });
  return {
    text: (description) => (small ? z.string().min(12).max(100) : z.string()).describe(description),
    citations: (description) => (small ? z.array(claim).max(1) : z.array(claim)).min(1).describe(description),
  };
}
