import * as z from "zod";
import { ask } from "../../agent/ask";
import { orLost, StepLost } from "../../run/run";
import { squeeze } from "../../source/quote";
import { statementOf } from "../../views/entries";
import { MERGER, mergePrompt } from "./prompts/merge";
import { bestFirst, type Branch, type Job } from "./tree";

export interface Merge {
  duplicate: Branch;
  survivor: Branch;
  why: string;
}

/**
 * Which of a wave's nodes repeat another node of the tree.
 *
 * Word overlap is no guide: a rewording shares few words, and two options that differ only in "Redis" and "SQLite"
 * share nearly all. So, identical text apart, one call sees every candidate and says which are the same.
 */
export async function findDuplicates(
  job: Job,
  key: string,
  earlier: Branch[],
  fresh: Branch[],
): Promise<Merge[]> {
  // In this order, the first of any group is its survivor.
  const ranked = [...earlier.toSorted(bestFirst), ...fresh.toSorted(bestFirst)].filter(
    ({ ruling }) => ruling.holds && ruling.outcome !== "merged",
  );
  const survivorOf = new Map<Branch, { survivor: Branch; why: string }>();
  const join = (group: Branch[], why: string): void => {
    for (const duplicate of group.filter((branch) => fresh.includes(branch) && !survivorOf.has(branch))) {
      const first = group.find(({ ruling }) => ruling.holds === duplicate.ruling.holds);
      if (first && first !== duplicate) survivorOf.set(duplicate, { survivor: first, why });
    }
  };

  const wording = new Map(ranked.map((branch) => [branch, squeeze(statementOf(branch.node))]));
  for (const text of new Set(wording.values())) {
    join(
      ranked.filter((branch) => wording.get(branch) === text),
      "Its statement is the same, word for word.",
    );
  }
  const distinct = ranked.filter((branch) => !survivorOf.has(branch));
  const hasPeer = (a: Branch): boolean =>
    distinct.some(
      (b) => a !== b && a.ruling.holds === b.ruling.holds && (fresh.includes(a) || fresh.includes(b)),
    );
  for (const { ids, reason } of await group(job, key, distinct.filter(hasPeer))) {
    join(
      distinct.filter(({ node }) => ids.includes(node.id)),
      reason,
    );
  }

  const last = (branch: Branch): Branch => {
    const next = survivorOf.get(branch)?.survivor;
    return next ? last(next) : branch;
  };
  return [...survivorOf].map(([duplicate, { why }]) => ({ duplicate, survivor: last(duplicate), why }));
}

async function group(
  job: Job,
  key: string,
  candidates: Branch[],
): Promise<{ reason: string; ids: string[] }[]> {
  const [first, ...others] = candidates.map(({ node }) => node.id);
  if (!first) return [];
  const { small } = job.run.models[MERGER.tier];
  const same = z.object({
    reason: (small ? z.string().max(100) : z.string()).describe("What they have in common, in one sentence."),
    ids: z
      .array(z.enum([first, ...others]))
      .min(2)
      .max(candidates.length),
  });
  const answer = await orLost(
    ask(job.run, {
      key,
      role: MERGER,
      shared: mergePrompt(
        job.preset,
        candidates.map(({ node }) => node),
      ),
      own: "Give the groups.",
      schema: z.object({ groups: z.array(same).max(Math.floor(candidates.length / 2)) }),
      check: ({ groups }) => ({ value: groups, faults: [] }),
    }),
  );
  return answer instanceof StepLost ? [] : answer.value;
}
