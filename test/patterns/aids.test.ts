import { describe, expect, it } from "vitest";
import { assessConfidence, rankOptions, suggestPattern } from "../../src/patterns/aids";
import { begin } from "../support/driven";

describe("suggestPattern", () => {
  it.each([
    ["Why is the checkout test flaky?", "graph"],
    ["Should we move to a monorepo?", "dialectical"],
    ["Estimate how many servers we need", "recursive"],
    ["Brainstorm ways to cut the bundle", "tree"],
    ["Optimise this query", "beam"],
    ["Plan a rollout when the load is uncertain", "mcts"],
    ["Survey the state of the art in caching", "pdr"],
    ["What does this function return?", "chain"],
    ["Why not explore other options and alternatives?", "tree"],
  ])("answers %j with %s, and with calls that it takes", (question, pattern) => {
    const suggestion = suggestPattern(question, {});
    expect(suggestion.pattern).toBe(pattern);
    const [first, { prompt, parameters }] = suggestion.calls;
    const { action = "continue", nodeId, ...rest } = parameters;
    const { act, node } = begin(pattern, first.parameters, first.prompt);
    expect(node(act(action, prompt, rest, nodeId).current).content).toBe(prompt);
  });

  it("quotes the words that decided it, and opens with the question", () => {
    const { why, calls } = suggestPattern("Why does the evidence differ?", { session_id: "s" });
    expect(why).toContain('"why" and "evidence"');
    expect(calls[0]).toMatchObject({
      operation: "graph_of_thought",
      prompt: "Why does the evidence differ?",
      sessionId: "s",
    });
  });

  it("keeps to the patterns that it is offered", () => {
    expect(suggestPattern("Should we look at other options?", { among: ["tree", "chain"] }).pattern).toBe(
      "tree",
    );
  });
});

describe("rankOptions", () => {
  const criteria = [
    { name: "speed", weight: 3 },
    { name: "safety", weight: "1" },
  ];

  it("gives the weighted means, their working and the margin", () => {
    const options = [
      { name: "A", scores: { speed: 4, safety: 10 } },
      { name: "B", scores: { speed: 8, safety: "2" } },
    ];
    expect(rankOptions("Which?", { options, criteria })).toEqual({
      decisionStatement: "Which?",
      weights: { speed: 0.75, safety: 0.25 },
      ranking: [
        { name: "B", total: 6.5, working: "0.75 × 8 (speed) + 0.25 × 2 (safety)" },
        { name: "A", total: 5.5, working: "0.75 × 4 (speed) + 0.25 × 10 (safety)" },
      ],
      recommendation: "B",
      margin: 1,
    });
  });

  it("reads bare names, weights apart, and scores as a table or a list", () => {
    const ranked = rankOptions("Which?", {
      alternatives: ["A", "B"],
      criteria: ["speed", { name: "cost", lowerIsBetter: true }],
      weights: { cost: 3 },
      scores: { A: { speed: 8, cost: 4 }, B: { speed: 4 } },
      criteriaEvaluations: [{ optionId: "B", criterionId: "cost", score: 1 }],
    });
    expect(ranked.ranking).toMatchObject([
      { name: "B", total: 0.25 },
      { name: "A", total: -1 },
    ]);
  });

  it("recommends nothing in a tie", () => {
    const scores = { A: { x: 0.1, y: 0.5 }, B: { x: 0.4, y: 0.2 } };
    const ranked = rankOptions("Which?", { options: ["A", "B"], criteria: ["x", "y"], scores });
    expect([ranked.recommendation, ranked.margin]).toEqual([undefined, 0]);
  });

  it("asks for what is missing, and makes nothing up", () => {
    expect(() => rankOptions("Which?", {})).toThrow(/Give the options/);
    expect(() => rankOptions("Which?", { options: ["constructor"], criteria: ["length"] })).toThrow(
      '"constructor" has no score for "length"',
    );
    expect(() => rankOptions("Which?", { options: ["A"], criteria: [{ name: "x", weight: 0 }] })).toThrow(
      /Every weight is 0/,
    );
  });
});

describe("assessConfidence", () => {
  it("turns a percentage into a fraction, and lists each uncertainty once", () => {
    expect(
      assessConfidence("Fix", { confidence: "60", uncertainty_areas: ["load", " load", ""] }),
    ).toMatchObject({
      overallConfidence: 0.6,
      level: "moderate",
      uncertaintyAreas: ["load"],
      cautions: [],
    });
  });

  it("cautions when the confidence and the uncertainties do not fit", () => {
    const sure = assessConfidence("Fix", { overallConfidence: 0.9, uncertaintyAreas: ["a", "b", "c"] });
    expect(sure.cautions).toEqual([expect.stringContaining("3 uncertainties")]);
    expect(assessConfidence("Fix", { overallConfidence: 0.2 }).cautions).toEqual([
      expect.stringContaining("No uncertainty is named"),
    ]);
  });

  it.each([undefined, 7, -1, 101, "sure"])("refuses a confidence of %s", (overallConfidence) => {
    expect(() => assessConfidence("Fix", { overallConfidence })).toThrow(/overallConfidence/);
  });
});
