import * as z from "zod";
import type { Move, Thought } from "../../run/thoughts";
import { sum } from "../arithmetic";
import { Prose, type Request } from "../ask";
import type { Need } from "../pattern";
import { idsOf, rootOf, type Search } from "./index";
import { CONCLUDE, finish, propose, value } from "./prompts";

/** From a score of 0 to one of 1, in even steps. */
export const MARKS = ["dead end", "doubtful", "open", "promising", "sure"] as const;
/** An answer that scores this much is a solution. */
const SOLVED = 0.75;

const numbered = (texts: string[]): string =>
  texts.map((text, index) => `${index + 1}. ${text}`).join("\n\n");

function pathTo({ structure }: Search, id: string): string {
  const steps = structure.pathTo(id).slice(1);
  return numbered(steps.map(({ content }) => content)) || "No step has been taken yet.";
}

function taskOf(search: Search): Record<string, string> {
  const { evaluationCriteria, solutionCriteria } = search.settings;
  return {
    question: rootOf(search).content,
    ...(evaluationCriteria.length > 0 && { criteria: numbered(evaluationCriteria) }),
    ...(solutionCriteria.length > 0 && { solution_criteria: numbered(solutionCriteria) }),
  };
}

/** A request to a thinker, who sees the task and the path to one thought. */
export function thinking<Answer>(
  search: Search,
  id: string,
  request: { instruction: string; schema: z.ZodType<Answer>; moves(answer: Answer): Move[] },
  more: Record<string, string> = {},
): Request {
  return { role: "thinker", material: { ...taskOf(search), path: pathTo(search, id), ...more }, ...request };
}

/** `last` is whether there is room for no step after these. */
export function expansion(search: Search, id: string, suggestion: string, last: boolean): Need {
  const request = (): Request => {
    const tried = search.structure.childrenOf(id).filter(({ kind }) => kind === "step");
    const most = Math.max(1, search.settings.branchingFactor - tried.length);
    return thinking(
      search,
      id,
      {
        instruction: (last ? finish : propose)(most),
        schema: z.object({ alternatives: z.array(Prose).min(1).max(most) }),
        moves: (parameters) => [{ action: "branch", nodeId: id, parameters }],
      },
      tried.length > 0 ? { tried_already: numbered(tried.map(({ content }) => content)) } : {},
    );
  };
  return { action: "branch", nodeId: id, suggestion, request };
}

export function valuation(search: Search, candidates: Thought[], why: string): Need {
  const suggestion = `evaluate ${idsOf(candidates).join(", ")}: ${why}`;
  return {
    action: "evaluate",
    nodeId: candidates[0]?.id,
    suggestion,
    request: () => valuing(search, candidates),
  };
}

/** Rivals are marked in one request, so that they are held to one standard. The valuer sees no earlier score. */
export function valuing(search: Search, candidates: Thought[], then: Move[] = []): Request {
  const criteria = search.settings.evaluationCriteria.map((_, index) => `criterion_${index + 1}`);
  const keys = criteria.length > 0 ? criteria : ["overall"];
  const verdict = z.object({
    reason: z.string(),
    answers: z.boolean(),
    marks: objectOf(keys, z.enum(MARKS)),
  });
  const material = taskOf(search);
  for (const parentId of new Set(candidates.map((each) => each.parentId ?? ""))) {
    material[`path_${parentId}`] = pathTo(search, parentId);
    for (const { id, content } of candidates.filter((each) => each.parentId === parentId))
      material[`candidate_${id}`] = content;
  }
  const schema = objectOf(
    candidates.map(({ id }) => `candidate_${id}`),
    verdict,
  );
  const evaluate = ([key, { reason, answers, marks }]: [string, z.infer<typeof verdict>]): Move => {
    const points = sum(Object.values(marks).map((mark) => MARKS.indexOf(mark)));
    const evaluationScore = points / keys.length / (MARKS.length - 1);
    const parameters = {
      evaluationScore,
      isTerminal: answers,
      isSolution: answers && evaluationScore >= SOLVED,
    };
    return { action: "evaluate", nodeId: key.replace("candidate_", ""), content: reason, parameters };
  };
  return {
    role: "valuer",
    material,
    instruction: value(criteria.length > 0),
    schema,
    moves: (verdicts: z.infer<typeof schema>) => [...Object.entries(verdicts).map(evaluate), ...then],
  };
}

function objectOf<T extends z.ZodType>(keys: string[], schema: T): z.ZodObject<Record<string, T>> {
  return z.object(Object.fromEntries(keys.map((key) => [key, schema])));
}

/** So that a search which stops short still ends in an answer. */
export function conclusion(search: Search, id: string, why: string): Need {
  return {
    action: "continue",
    nodeId: id,
    suggestion: `conclude from ${id}, with isConclusion: ${why}`,
    request: () =>
      thinking(search, id, {
        instruction: CONCLUDE,
        schema: z.object({ answer: Prose }),
        moves: ({ answer }) => [
          { action: "continue", nodeId: id, content: answer, parameters: { isConclusion: true } },
        ],
      }),
  };
}
