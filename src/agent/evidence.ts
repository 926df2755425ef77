import * as z from "zod";
import type { Citation } from "../run/citation";
import { type Claim, REQUEST, verifyCitation } from "../source/cite";
import type { Source } from "../source/source";
import type { Checked } from "./ask";

/** Text that a small model may quote. It cannot copy code reliably, but it can pick a line. */
export interface Quotable {
  path: string;
  lines: [string, ...string[]];
}

/** The parts of which answers are made, sized for the model that has to write them. */
export interface AnswerParts {
  /** Prose. A small model's is bounded, since a constrained decoder is all that makes it stop. */
  text(description: string): z.ZodString;
  citations(description: string): z.ZodType<Claim[]>;
}

export function answerParts(small: boolean, quotable?: Quotable): AnswerParts {
  const picks = small ? quotable : undefined;
  const line = small ? z.int().min(1) : z.int();
  const claim = z
    .object({
      path: picks
        ? z.enum([picks.path])
        : z.string().describe(`The file's path in the workspace, or ${REQUEST} for the user's own words.`),
      startLine: line,
      endLine: line,
      quote: picks
        ? z.enum(picks.lines).describe("One line, exactly as it stands.")
        : z
            .string()
            .describe("One unbroken stretch, copied exactly and without line numbers: one to six lines."),
    })
    .meta({ id: "citation" });
  return {
    text: (description) => (small ? z.string().min(4).max(110) : z.string()).describe(description),
    citations: (description) => (small ? z.array(claim).max(1) : z.array(claim)).min(1).describe(description),
  };
}

/** The claims that are true to the source, each once, and a fault for each of the others. */
export function checkCitations(source: Source, claims: Claim[], userWords: string): Checked<Citation[]> {
  const results = claims.map((claim) => verifyCitation(source, claim, userWords));
  const citations = results.filter((result) => typeof result !== "string");
  const distinct = new Map(citations.map((citation) => [JSON.stringify(citation), citation]));
  return { value: [...distinct.values()], faults: results.filter((result) => typeof result === "string") };
}
