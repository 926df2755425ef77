import * as z from "zod";
import { sum } from "../../run/sum";
import type { Move, Thought } from "../../run/thoughts";
import { plural } from "../../run/words";
import { ask, eachOf, Prose, type Request } from "../ask";
import type { Need } from "../pattern";
import { idsOf } from "../structure";
import { rootOf, type Search } from "./index";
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
    criteria: numbered(evaluationCriteria),
    solution_criteria: numbered(solutionCriteria),
  };
}

/** What a thinker sees: the task, and the path to one thought. */
export function lineTo(search: Search, id: string): Request["material"] {
  return { ...taskOf(search), path: pathTo(search, id) };
}

/** `last` is whether there is room for no step after these. */
export function expansion(search: Search, id: string, suggestion: string, last: boolean): Need {
  const request = (): Request => {
    const tried = search.structure.childrenOf(id).filter(({ kind }) => kind === "step");
    const most = Math.max(1, search.settings.branchingFactor - tried.length);
    return ask(
      "thinker",
      (last ? finish : propose)(most),
      { ...lineTo(search, id), tried_already: numbered(tried.map(({ content }) => content)) },
      { alternatives: z.array(Prose).min(1).max(most) },
      (parameters) => [{ action: "branch", nodeId: id, parameters }],
    );
  };
  const steps = `a call for each of up to ${plural(search.settings.branchingFactor, "rival step")}`;
  const how = `action branch, with ${steps}; isSolution marks an answer${last ? ", which is due now" : ""}`;
  return { action: "branch", nodeId: id, suggestion, how, request };
}

export function valuation(search: Search, candidates: Thought[], why: string): Need {
  const suggestion = `evaluate ${idsOf(candidates).join(", ")}: ${why}`;
  return {
    action: "evaluate",
    nodeId: candidates[0]?.id,
    suggestion,
    how: "action evaluate, with an evaluationScore, a node at a time",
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
    marks: z.object(eachOf(keys, z.enum(MARKS))),
  });
  const material = taskOf(search);
  for (const parentId of new Set(candidates.map((each) => each.parentId ?? ""))) {
    material[`path_${parentId}`] = pathTo(search, parentId);
    for (const { id, content } of candidates.filter((each) => each.parentId === parentId))
      material[`candidate_${id}`] = content;
  }
  const fields = eachOf(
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
  return ask("valuer", value(criteria.length > 0), material, fields, (verdicts) => [
    ...Object.entries(verdicts).map(evaluate),
    ...then,
  ]);
}

/** So that a search which stops short still ends in an answer. */
export function conclusion(search: Search, id: string, why: string): Need {
  return {
    action: "continue",
    nodeId: id,
    suggestion: `conclude from ${id}, with isConclusion: ${why}`,
    how: "action continue",
    request: () =>
      ask("thinker", CONCLUDE, lineTo(search, id), { answer: Prose }, ({ answer }) => [
        { action: "continue", nodeId: id, content: answer, parameters: { isConclusion: true } },
      ]),
  };
}
