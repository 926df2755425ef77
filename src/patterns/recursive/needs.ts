import * as z from "zod";
import type { Thought } from "../../run/thoughts";
import { shorten } from "../../run/words";
import { ask, oneOf, Prose } from "../ask";
import { named } from "../digest-lines";
import type { Need } from "../pattern";
import { ASSUME, COMBINE, SOLVE, splitting } from "./prompts";
import { answerTo, awaited, depthOf, inPreorder, problems, type Recursion, styleOf } from "./state";

const MOST_NEEDS = 5;
const FEWEST_PARTS = 2;
const NEW = "new";

function materialFor(recursion: Recursion, problem: Thought): Record<string, string> {
  const { combinationStrategy } = problem.metadata;
  // What an enclosing problem builds on, its parts build on too.
  const above = recursion.structure
    .pathTo(problem.id)
    .flatMap(({ metadata }) => metadata.dependsOn as string[]);
  const answers = [...new Set([...above, ...recursion.waits.outNeighbors(problem.id)])]
    .filter((id) => recursion.waits.hasNode(id))
    .map((id) => {
      const { content, status } = recursion.structure.get(id);
      const answer = answerTo(recursion, id)?.content ?? "It has no answer.";
      return `${id}${status === "circular" ? " (circular)" : ""}: ${content}\n${answer}`;
    });
  return {
    outline: inPreorder(recursion)
      .map((each) => `${"  ".repeat(depthOf(each))}${each.id}: ${shorten(each.content, 240)}`)
      .join("\n"),
    problem: `${problem.id}: ${problem.content}`,
    how_to_combine: typeof combinationStrategy === "string" ? combinationStrategy : "",
    answers: answers.join("\n\n"),
  };
}

function split(recursion: Recursion, problem: Thought, most: number): Need {
  const { id } = problem;
  return {
    action: "branch",
    nodeId: id,
    suggestion: `branch ${named(problem)}: add a subproblem, or merge to answer it as it is`,
    request() {
      const known = problems(recursion).flatMap((each) => (each.metadata.sameAs ? [] : each.id));
      const part = z.object({ problem: Prose, baseCase: z.boolean(), sameAs: oneOf([NEW, ...known]) });
      const fields = { parts: z.array(part).min(FEWEST_PARTS).max(most), combinationStrategy: Prose };
      return ask(
        "thinker",
        splitting(styleOf(recursion, id)),
        materialFor(recursion, problem),
        fields,
        ({ parts, combinationStrategy }) =>
          parts.map(({ problem: content, baseCase, sameAs }) => ({
            action: "branch",
            nodeId: id,
            content,
            parameters: { baseCase, combinationStrategy, ...(sameAs !== NEW && { sameAs }) },
          })),
      );
    },
  };
}

function solve(recursion: Recursion, problem: Thought): Need {
  const [why, instruction] =
    problem.status === "split"
      ? ["combine the answers to its parts", COMBINE]
      : problem.status === "circular"
        ? ["it is circular, so give a provisional answer", ASSUME]
        : ["answer it directly", SOLVE];
  return {
    action: "merge",
    nodeId: problem.id,
    suggestion: `merge ${named(problem)}: ${why}`,
    request: () =>
      ask("thinker", instruction, materialFor(recursion, problem), { answer: Prose }, ({ answer }) => [
        { action: "merge", nodeId: problem.id, content: answer, parameters: {} },
      ]),
  };
}

/** The strategy orders the problems that wait for nothing. Any of those can be worked on at the same time. */
export function needsOf(recursion: Recursion): Need[] {
  const { settings, waits, unanswered } = recursion;
  let room = settings.maxProblems - waits.order;
  const hasRoom = room >= FEWEST_PARTS;
  const splits = ({ status, metadata }: Thought): boolean =>
    hasRoom && status === "open" && !metadata.baseCase;

  let ready = inPreorder(recursion).filter(
    ({ id }) => unanswered.has(id) && awaited(recursion, id).length === 0,
  );
  if (settings.solutionStrategy !== "depth-first") ready.sort((a, b) => depthOf(a) - depthOf(b));
  // The whole table is laid out before any of it is filled, and then the most shared and the smallest come first.
  if (settings.solutionStrategy === "dynamic-programming")
    ready = ready.some(splits)
      ? ready.filter(splits)
      : ready.sort((a, b) => waits.inDegree(b.id) - waits.inDegree(a.id) || depthOf(b) - depthOf(a));

  return ready.slice(0, MOST_NEEDS).flatMap((problem) => {
    if (!splits(problem)) return solve(recursion, problem);
    const most = Math.min(settings.maxSubproblems, room);
    room -= most;
    return most >= FEWEST_PARTS ? split(recursion, problem, most) : [];
  });
}
