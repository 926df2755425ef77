import { describe, expect, it } from "vitest";
import { atRandom, begin, drive } from "../support/driven";

/** n2 to n7. The first three are about storage, and the next two about people. */
const subjects = [
  { title: "Index", tags: ["db", "speed"], score: 0.9 },
  { title: "Cache", tags: ["db", "speed"], score: 0.85 },
  { title: "Backup", tags: ["db", "risk"], score: 0.7, metadata: { cost: 5 } },
  { title: "Hiring", tags: ["team"], score: 0.6 },
  { title: "Training", tags: ["team"], score: 0.5 },
  { title: "Logo", tags: ["brand"], score: 0.1 },
];
const PASSES = ["scan", "cluster", "select", "deepen", "synthesize"];
const budgeted = (name, budget) => PASSES.map((each) => ({ name: each, ...(each === name && { budget }) }));

function start(settings = {}) {
  const run = begin("pdr", { subjects, ...settings });
  const passes = () => run.node("n1").metadata.passes;
  const titles = (ids) => ids.map((id) => run.node(id).content);
  /** Appraises each subject that is being deepened, and writes the synthesis. */
  const round = (score, confidence) => {
    for (const id of run.act("evaluate").figures.subjects)
      run.act("evaluate", undefined, { score, confidence }, id);
    return run.act("merge", "All in all").figures;
  };
  return { ...run, passes, round, of: (id) => titles(passes().find((pass) => pass.id === id).subjectIds) };
}

describe("progressive deep reasoning", () => {
  it("clusters subjects by their tags", () => {
    const { node } = start();
    expect([2, 3, 4, 5, 6, 7].map((n) => node(`n${n}`).metadata.cluster)).toEqual([1, 1, 1, 2, 2, 3]);
  });

  it.each([
    [{ diversity: 0, topK: 3 }, ["Index", "Cache", "Backup"]],
    [{ diversity: 0, topK: 2 }, ["Index", "Cache", "Hiring"]],
    // After Index, Cache is worth 0.85 − 0.6, Backup 0.7 − 0.6 / 3, and Hiring 0.6.
    [{ diversity: 0.6, topK: 3 }, ["Index", "Hiring", "Backup"]],
    [{ selection: { topK: 1 }, deepenLimit: 5 }, ["Index", "Hiring"]],
    [{ minScore: 0.85 }, ["Index", "Cache"]],
    [{ custom: "metadata.cost > 3 || scores.scan < 0.55" }, ["Backup", "Training"]],
    [{ topK: 1, passes: [{ name: "select", selection: { topK: 2, diversity: 0 } }] }, ["Index", "Cache"]],
  ])("selects by %j", (settings, titles) => {
    expect(start(settings).of("select")).toEqual(titles);
  });

  it("gives each subject the approach of the first rule that holds, or else the fallback", () => {
    const rules = [
      { when: "tags.includes('risk')", use: "mcts" },
      { when: "tags.includes('db')", use: "beam" },
    ];
    const { node } = start({ diversity: 0.6, rules, fallback: "graph" });
    expect(["n2", "n4", "n5"].map((id) => node(id).metadata.trace.deepen.approach)).toEqual([
      "beam",
      "mcts",
      "graph",
    ]);
    const auto = start({
      subjects: [
        { title: "Why does it fail?", score: 1 },
        { title: "Names", score: 1 },
      ],
    });
    expect(["n2", "n3"].map((id) => auto.node(id).metadata.trace.deepen.approach)).toEqual([
      "graph",
      "sequential",
    ]);
  });

  it("runs the chosen pattern under its subject, and speaks only of the outer ids", () => {
    const { act, session, node } = start({ fallback: "graph", deepenLimit: 2, topK: 1 });
    const hypothesis = act("continue", "Nobody applies", { subjectId: "n5", nodeType: "hypothesis" }).current;
    const { current, figures } = act("continue", "No replies", {
      nodeType: "evidence",
      strength: 0.8,
      connectTo: hypothesis,
      connectionWeight: 0.5,
    });
    expect(session.structure.pathTo(current).map(({ id }) => id)).toEqual(["n1", "n5", "n10", "n11"]);
    expect(figures.netSupport).toMatchObject([{ nodeId: "n10", net: 0.4 }]);
    expect([...session.structure.edges.values()]).toMatchObject([{ from: "n11", to: "n10" }]);
    expect(session.next().map(({ suggestion }) => suggestion)).toContainEqual(
      expect.stringMatching(/^test n10 .*subjectId n5/),
    );
    expect(() => act("continue", "Stray", { connectTo: ["n10", "n2"] })).toThrow(
      "n2 is not among the thoughts on n5",
    );
    expect(() => act("prune", undefined, {}, "n9")).toThrow("n9 is the question");
    act("delete", undefined, {}, current);
    expect(act("evaluate", undefined, {}, hypothesis).figures.netSupport).toMatchObject([{ net: 0 }]);
    expect(node("n9").content).toContain("Hiring");
  });

  it.each(["sequential", "tree", "beam", "mcts", "graph"])(
    "is driven through %s, with its subjects side by side",
    (fallback) => {
      const { session, node, section } = start({ fallback });
      expect(session.next()).toHaveLength(3);
      expect(drive(session, atRandom(3)).length).toBeLessThanOrEqual(3 * 8 + 1);
      expect(node(session.digest().best).kind).toBe("synthesis");
      expect(section("Decisions")).toHaveLength(3);
      for (const { thoughts } of section("Ranking"))
        expect(node(thoughts[0]).metadata.trace.deepen).toMatchObject({
          approach: fallback,
          score: expect.any(Number),
          confidence: expect.any(Number),
          notes: expect.any(String),
        });
    },
  );

  it("ranks by score and confidence, and records each decision with its confidence", () => {
    const { act, node } = start({ topK: 1 });
    act("evaluate", undefined, { score: 0.9, confidence: 0.3 }, "n2");
    act("evaluate", undefined, { score: 0.75, confidence: 0.9 }, "n5");
    expect(act("evaluate").figures.ranking).toEqual([
      { subjectId: "n5", total: 0.8 },
      { subjectId: "n2", total: 0.7 },
    ]);
    const { current } = act("merge", "Hire", { decisions: [{ subjectId: "n5", decision: "Now" }] });
    expect(node(current).metadata.decisions).toEqual([{ subjectId: "n5", decision: "Now", confidence: 0.9 }]);
  });

  it("keeps each pass to its limit of subjects", () => {
    const scanned = start({ passes: budgeted("scan", { subjectsLimit: 2 }) });
    expect([scanned.of("scan"), scanned.node("n4").status]).toEqual([["Index", "Cache"], "skipped"]);
    expect(start({ passes: budgeted("deepen", { subjectsLimit: 1 }) }).session.next()).toHaveLength(1);
  });

  it("ends a pass whose time is up, and still takes the answers that were on their way", () => {
    const { session, clock, make, passes, section } = start({ passes: budgeted("deepen", { timeMs: 1000 }) });
    const moves = session
      .next()
      .map((need) => need.request())
      .flatMap((request) => request.moves(atRandom(1)(request)));
    clock.ms = 1000;
    for (const { action, nodeId, content, parameters } of moves) make(action, nodeId, content, parameters);
    expect(passes().at(-1)).toMatchObject({ id: "deepen", cutShort: "its time was up" });
    expect(section("Ranking").map(({ thoughts }) => thoughts.length)).toEqual([2, 2, 2]);
    expect(session.next().map(({ action }) => action)).toEqual(["merge"]);
  });

  it("has no time limit unless it is given one", () => {
    const { clock, act } = start();
    clock.ms = 1e9;
    expect(act("continue", "Late").figures).not.toHaveProperty("stoppedBy");
  });

  it("stops at maxTimeMs, with the best that it has", () => {
    const { clock, act, session } = start({ stopConditions: { maxTimeMs: 500 } });
    clock.ms = 499;
    expect(act("continue", "Early").figures.stoppedBy).toBeUndefined();
    clock.ms = 500;
    const { current, figures } = act("continue", "Late");
    expect([figures.stoppedBy, session.next(), session.digest().best]).toEqual(["maxTimeMs", [], current]);
  });

  it("stops at maxPasses, repeating neither scan nor cluster", () => {
    const { round, passes } = start({ maxPasses: 8 });
    expect(round(0.5, 0.5).stoppedBy).toBeUndefined();
    expect(round(0.9, 0.5).stoppedBy).toBe("maxPasses");
    expect(passes().map(({ id }) => id)).toEqual([...PASSES, "select2", "deepen2", "synthesize2"]);
  });

  it("stops when a round improves the best result by less than minImprovement", () => {
    const { round } = start({ maxPasses: 30, minImprovement: 0.1 });
    // The totals are 0.5, 0.6 and 0.66.
    expect([0.5, 0.65, 0.74].map((score) => round(score, 0.5).stoppedBy)).toEqual([
      undefined,
      undefined,
      "minImprovement",
    ]);
  });

  it("stops when the mean confidence reaches confidenceThreshold", () => {
    const { round } = start({ maxPasses: 30, confidenceThreshold: 0.8, topK: 1 });
    expect([0.7, 0.8].map((confidence) => round(1, confidence).stoppedBy)).toEqual([
      undefined,
      "confidenceThreshold",
    ]);
  });

  it("takes subjects one at a time, until a merge ends the scan", () => {
    const { act } = begin("pdr");
    act("continue", "Index", { tags: "db", score: "0.9" });
    expect(act("continue", "Logo", { score: 0.1 }).figures.pass).toBe("scan");
    expect(act("merge").figures).toEqual({ pass: "deepen", subjects: ["n2"] });
  });
});

describe("an agent that deepens a subject", () => {
  const deepening = () => begin("pdr", { subjects: [{ title: "Cache", score: 0.9 }], fallback: "graph" });

  it("may name the subject for the first thought on it", () => {
    const { act, node } = deepening();
    expect(
      node(act("continue", "It is stale", { nodeType: "hypothesis", connectTo: "n2" }).current).parentId,
    ).toBe("n3");
  });

  it("gives its verdict by a thought with a confidence", () => {
    const { make, node } = deepening();
    make("continue", "n2", "Worth doing", { score: 0.7, confidence: 0.8 });
    expect(node("n2").metadata.trace.deepen).toMatchObject({
      score: 0.7,
      confidence: 0.8,
      notes: "Worth doing",
    });
  });

  it("does not lose the words with which it ends the pass", () => {
    const { act, node } = deepening();
    expect(act("merge", "Enough of this").figures.pass).toBe("synthesize");
    expect(node("n4")).toMatchObject({ kind: "note", content: "Enough of this" });
  });
});
