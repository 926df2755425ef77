import * as z from "zod";
import { sum } from "../../run/sum";
import type { Thought } from "../../run/thoughts";
import { rounded } from "../arithmetic";
import { alsoCalled, Count } from "../parameters";
import type { Structure } from "../structure";

export const ROLES = ["thesis", "antithesis", "synthesis", "supporting", "challenging"] as const;
export const QUESTION = "n1";
const UNWEIGHED = 0.5;

export const Settings = z.object({
  maxRounds: alsoCalled(
    Count.default(2).describe("How many syntheses are asked for, one upon another."),
    "rounds",
  ),
  antithesesPerThesis: Count.max(4).default(1),
  crossExamine: z.boolean().default(false).describe("Ask for an argument for and against each position."),
  perspectives: z
    .array(z.string().min(1))
    .default([])
    .describe("The standpoints that antitheses take in turn."),
});

/** Everything else is read from the structure: an antithesis, an argument or a synthesis stands under what it answers. */
export interface Dialectic {
  settings: z.infer<typeof Settings>;
  structure: Structure;
}

export interface Chain {
  thesis: Thought;
  antitheses: Thought[];
  synthesis?: Thought;
  status: "open" | "synthesized" | "abandoned";
  round: number;
}

export const stands = ({ status }: Thought): boolean => status !== "abandoned";

export function under({ structure }: Dialectic, id: string, role: (typeof ROLES)[number]): Thought[] {
  return structure.childrenOf(id).filter((each) => each.kind === role && stands(each));
}

export function chainOf(dialectic: Dialectic, thesis: Thought): Chain {
  const synthesis = under(dialectic, thesis.id, "synthesis").at(-1);
  return {
    thesis,
    antitheses: under(dialectic, thesis.id, "antithesis"),
    synthesis,
    status: !stands(thesis) ? "abandoned" : synthesis ? "synthesized" : "open",
    round: Number(thesis.metadata.round),
  };
}

/** Every thesis begins a chain, and so does every synthesis. */
export const isThesis = ({ kind }: Thought): boolean => kind === "thesis" || kind === "synthesis";

export function chainsOf(dialectic: Dialectic): Chain[] {
  return [...dialectic.structure.thoughts.values()]
    .filter(isThesis)
    .map((thesis) => chainOf(dialectic, thesis));
}

/** The thesis or synthesis that is the latest to be open. */
export function latestOpen({ structure }: Dialectic): Thought | undefined {
  return [...structure.thoughts.values()].findLast((each) => isThesis(each) && each.status === "open");
}

export function listOf({ metadata }: Thought, key: string): string[] {
  return [metadata[key]].flat().filter((each) => typeof each === "string");
}

/** The mean of its own strength, that of each argument for it, and what each challenge falls short of 1. */
export function standingOf(dialectic: Dialectic, { id, score = UNWEIGHED }: Thought): number {
  const strengths = (role: "supporting" | "challenging"): number[] =>
    under(dialectic, id, role).map((each) => each.score ?? UNWEIGHED);
  const terms = [score, ...strengths("supporting"), ...strengths("challenging").map((each) => 1 - each)];
  return rounded(sum(terms) / terms.length);
}
