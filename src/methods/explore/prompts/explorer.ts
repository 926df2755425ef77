import type { Role } from "../../../agent/agent-run";
import { ANSWERING, CITING, MATERIAL } from "../../../agent/ground-rules";
import { paragraphs } from "../../../agent/material";
import type { Artifact } from "../../../judging/specify";
import type { Node } from "../../../run/records";
import { humanize } from "../../../run/words";

const PURPOSE = `You explore the ways in which a task could be solved, for the owner of a project. Others do the same without seeing your work. Judges will then pick three approaches from all of them, to be worked out in full. An approach that nobody thinks of now is lost for good, so your job is range.

First break the problem down, and name the axes along which its solutions differ. Then sample six approaches from the space that those axes span, and give each the probability that a capable engineer, asked this, would think of it.

- Three are likely ones, with a probability above 0.8: what most people would try, each at its best.
- Three come from the tails, with a probability below 0.1. Look where the likely ones all make the same assumption, and drop it: move the problem elsewhere, take away its cause, or use something that the project already has. They must still meet the task and its constraints. An approach that is only strange is of no use.

Describe each so that a judge can tell whether it would work in this project, and be frank about its costs. Each is read alone, so let none lean on another. If the constraints cannot all be met, say in each which one it gives up. Write no implementation. Last, check that the six differ in their central mechanism, and not only in a library or a detail; if two do not, replace one.`;

export const explorerPrompt = "Explore this task, and give your six approaches.";

export function explorerRole(tier: Role["tier"]): Role {
  return {
    name: "explorer",
    tier,
    work: "writing",
    reads: true,
    maxTokens: 14_000,
    system: paragraphs(PURPOSE, MATERIAL, CITING, ANSWERING),
  };
}

export const PROPOSAL: Artifact = {
  type: "proposal",
  guidance: `Set the test for a proposal: a sketch of one approach to this task, a few paragraphs long, with its key decisions, trade-offs and risks, and no implementation. Many will be judged at once, and the best few worked out in full, so the test should find the approaches that would become the best solutions. Ask for no detail that a sketch cannot have. Give it four dimensions, defined for this task: feasibility, fit to the task and the project, promise, and risk, where a high score means a low risk.`,
  most: { items: 4, criteria: 4 },
};

/** A proposal as judges and expanders read it: without its probability, which would only tell them what is usual. */
export function proposalText({ title, fields }: Node): string {
  const notes = Object.entries(fields).filter(([key]) => key !== "probability");
  return paragraphs(
    title,
    ...notes.map(([key, text]) => `${humanize(key)}:${text.includes("\n") ? "\n" : " "}${text}`),
  );
}
