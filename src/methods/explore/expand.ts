import * as z from "zod";
import { answerParts } from "../../agent/answer-parts";
import { ask } from "../../agent/ask";
import type { Candidate } from "../../judging/job";
import { quorumOf } from "../../judging/quorum";
import type { Field } from "../contest/contest";
import type { Cycle } from "../contest/cycle";
import { checkNotes, selfChecks } from "../contest/notes";
import type { Task } from "../contest/task";
import { expanderPrompt, expanderRole } from "./prompts/expander";
import type { Chosen } from "./prune";

/** Each chosen proposal is worked out in full, by someone who sees no other. */
export async function expand(task: Task, cycle: Cycle, chosen: Chosen[], lessons: string[]): Promise<Field> {
  const candidates = await quorumOf(
    "expander",
    chosen.map((proposal, seat) => workOut(task, cycle, proposal, "ABC".charAt(seat), lessons)),
  );
  return { candidates, degraded: candidates.length < chosen.length };
}

async function workOut(
  task: Task,
  cycle: Cycle,
  proposal: Chosen,
  label: string,
  lessons: string[],
): Promise<Candidate> {
  const { run, tier, brief, rules } = task;
  const { small } = run.models[tier];
  const parts = answerParts(small);
  // The notes come first, so that the solution is written in the light of them.
  const schema = z.object({
    parts: parts.list("A part of the problem, and how you solve it.", 1, 8),
    concerns: parts.list(
      "Each of the judges' concerns, and your answer to it. Merge those that are the same.",
      0,
      9,
    ),
    checks: selfChecks(parts, small ? 1 : 3, small ? 1 : 5),
    changes: parts.list("Where you departed from the proposal, and why.", 0, 6),
    citations: parts.anyCitations("The few places in the project on which the solution most depends."),
    solution: parts.document("The solution itself."),
    title: parts.name("What the solution is, in a few words."),
    summary: parts.text("The solution, in two sentences."),
  });
  const id = cycle.id(label);
  const { value, faults } = await ask(run, {
    key: `${id}/solution`,
    role: expanderRole(tier),
    shared: brief,
    own: expanderPrompt(proposal, lessons, rules),
    schema,
    check({ title, summary, solution, citations, ...notes }) {
      const checked = checkNotes(task, citations, { summary, ...notes }, solution);
      return { ...checked, value: { title, ...checked.value } };
    },
    askAgain: true,
  });
  const node = {
    id,
    parentId: proposal.node,
    kind: "solution",
    name: `Solution ${label}`,
    cycle: cycle.number,
  };
  run.put({ type: "node", ...node, ...value, ...(faults.length > 0 && { faults }) });
  return { node: id, label, text: value.text ?? "" };
}
