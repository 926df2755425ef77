import { expect, test } from "vitest";
import { begin, drive, lastStep, scripted } from "../support/driven";

const MARKS = { a: "promising", b: "open", aa: "doubtful", ab: "doubtful", ba: "sure", bb: "open" };
const binary = scripted({
  children: (step) => [`${step}a`, `${step}b`],
  mark: (step) => MARKS[step] ?? "doubtful",
});

function expanded(settings, answer = binary) {
  const tree = begin("tree", { maxDepth: 3, branchingFactor: 2, ...settings });
  const asked = drive(tree.session, answer).filter(({ schema }) => "alternatives" in schema.shape);
  return { ...tree, order: asked.map(({ material }) => lastStep(material.path)) };
}

test.each([
  ["depth-first", ["", "a", "aa", "ab", "b", "ba", "bb"]],
  ["breadth-first", ["", "a", "b", "ba", "bb", "aa", "ab"]],
])("%s expands a small tree in its order", (explorationStrategy, order) => {
  expect(expanded({ explorationStrategy }).order).toEqual(order);
});

test("best-first leaves a level unfinished for a better step below, as breadth-first does not", () => {
  const answer = scripted({
    children: (step) => [`${step}a`, `${step}b`],
    mark: (step) => ({ a: "promising", b: "open", aa: "doubtful", ab: "sure" })[step] ?? "doubtful",
  });
  const order = (explorationStrategy) =>
    expanded({ explorationStrategy, explorationBudget: 4 }, answer).order;
  expect(order("best-first")).toEqual(["", "a", "ab", "b"]);
  expect(order("breadth-first")).toEqual(["", "a", "b", "ab"]);
  expect(order("depth-first")).toEqual(["", "a", "ab", "aa"]);
});

test("a search that spends its budget concludes from its best end", () => {
  const { session, node } = expanded({ explorationBudget: 3 });
  expect(node(session.digest().best)).toMatchObject({ kind: "conclusion", content: "concluded from ba" });
});

test("it stops at as many solutions as were wanted, and a weak answer is none", () => {
  const marks = { "x!": "open", "y!": "promising", on: "open", "z!": "sure" };
  const answer = scripted({
    children: (step) => (step ? ["z!"] : ["x!", "y!", "on"]),
    mark: (step) => marks[step],
  });
  expect(expanded({ branchingFactor: 3 }, answer).having("solution")).toEqual(["y!"]);
  const { having, session, node } = expanded({ branchingFactor: 3, maxSolutions: 2 }, answer);
  expect(having("solution")).toEqual(["y!", "z!"]);
  expect(node(session.digest().best).content).toBe("z!");
});

test("pruning takes a whole subtree, with a reason, and the search backtracks", () => {
  const { step, make, node, having, suggestions } = begin("tree", { branchingFactor: 2 });
  const [good, fair] = [step("n1", "good", 0.9), step("n1", "fair", 0.6)];
  const deeper = step(good, "deeper", 0.95);
  expect(suggestions()).toEqual([`expand ${deeper}: best open score`]);
  make("prune", good, "too costly");
  expect(having("pruned")).toEqual(["good", "deeper"]);
  expect(node(good).metadata.pruneReason).toBe("too costly");
  expect(() => step(deeper, "further")).toThrow("n4 is pruned, so nothing can follow it. These can: n1, n3.");
  step(fair, "hopeless", 0.05);
  step(fair, "poor", 0.3);
  expect(having("pruned")).toContain("hopeless");
  step("n6", "poorer", 0.2);
  expect(suggestions()).toEqual(["backtrack and expand n6: best open score"]);
});

test("the valuer marks siblings together on each criterion, sees no score, and code takes the mean", () => {
  const criteria = { evaluationCriteria: ["cost", "speed"], solutionCriteria: "under a day" };
  const { session, make, node } = begin("tree", criteria, "Which?");
  make("branch", "n1", undefined, { alternatives: ["buy", "build"] });
  const verdict = (criterion_1, criterion_2) => ({
    reason: "why",
    answers: false,
    marks: { criterion_1, criterion_2 },
  });
  const answer = { candidate_n2: verdict("sure", "doubtful"), candidate_n3: verdict("dead end", "open") };
  const [{ role, material }] = drive(session, () => answer, 1);
  expect(role).toBe("valuer");
  expect(material).toEqual({
    question: "Which?",
    criteria: "1. cost\n\n2. speed",
    solution_criteria: "1. under a day",
    path_n1: "No step has been taken yet.",
    candidate_n2: "buy",
    candidate_n3: "build",
  });
  expect([node("n2").score, node("n3").score]).toEqual([0.625, 0.25]);
});

test("an action that a tree does not have is refused with those that it has", () => {
  expect(() => begin("tree").make("merge", "n1")).toThrow("It has: continue, evaluate, branch, prune.");
});

test("a step that has its score can be called a solution without another", () => {
  const { make, step, node } = begin("tree");
  make("evaluate", step("n1", "An answer", 0.7), undefined, { isSolution: true });
  expect(node("n2")).toMatchObject({ status: "solution", score: 0.7 });
});
