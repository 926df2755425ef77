import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { batchesOf, begin } from "../support/driven";

function start() {
  const run = begin("graph");
  const add = (nodeType, parameters = {}) =>
    run.act("continue", `A ${nodeType}`, { nodeType, ...parameters }).current;
  const tie = (from, connectTo, connectionWeight = 1, more = {}) =>
    run.act("continue", undefined, { from, connectTo, connectionWeight, ...more });
  return { ...run, add, tie, analysis: () => run.act("evaluate").figures };
}

/** Six thoughts, n1 to n6, and edges between them as [from, to, weight, both ways]. */
const node = fc.integer({ min: 1, max: 6 }).map((number) => `n${number}`);
const edgeLists = fc.uniqueArray(
  fc
    .tuple(node, node, fc.constantFrom(0.1, 0.3, 0.5, 0.9, 1), fc.boolean())
    .filter(([from, to]) => from !== to),
  { selector: ([from, to]) => [from, to].sort().join(), maxLength: 12 },
);
function built(edges) {
  const run = start();
  for (let count = 0; count < 5; count++) run.add("insight");
  for (const [from, to, weight, bidirectional] of edges) run.tie(from, to, weight, { bidirectional });
  const arcs = edges.flatMap(([from, to, weight, both]) => [
    [from, to, weight],
    ...(both ? [[to, from, weight]] : []),
  ]);
  return { ...run, arcs };
}
/** The greatest product over every simple path, or 0. */
const strongestOf = (arcs, from, to, seen = [from]) =>
  from === to
    ? 1
    : Math.max(
        0,
        ...arcs
          .filter(([a, b]) => a === from && !seen.includes(b))
          .map(([, b, weight]) => weight * strongestOf(arcs, b, to, [...seen, b])),
      );
const holds = (property) => fc.assert(fc.property(edgeLists, property), { seed: 1, numRuns: 80 });

describe("the graph pattern", () => {
  it("adds a node and its edge in one call, and answers with the net support", () => {
    const { add, act, session } = start();
    const hypothesis = add("hypothesis");
    const { current, figures } = act("continue", "The log shows it", {
      nodeType: "evidence",
      connectTo: hypothesis,
      connectionType: "supports",
      connectionWeight: 0.9,
    });
    expect([...session.structure.edges.values()]).toMatchObject([
      { from: current, to: hypothesis, relation: "supports", weight: 0.9 },
    ]);
    expect(figures.netSupport).toEqual([{ nodeId: hypothesis, supports: 0.45, contradicts: 0, net: 0.45 }]);
  });

  it("nets support against contradiction, counts a two-way edge twice over, and forgets what is pruned or deleted", () => {
    const { add, tie, act, analysis, session } = start();
    const [a, b] = [add("hypothesis", { strength: 0.4 }), add("hypothesis", { strength: 0.6 })];
    const good = add("evidence", { strength: 0.8, connectTo: a, connectionWeight: 0.1 });
    tie(good, a, 0.5);
    const bad = add("evidence", {
      strength: 1,
      connectTo: a,
      connectionType: "contradicts",
      connectionWeight: 0.3,
    });
    add("question", { connectTo: b, connectionType: "questions" });
    tie(a, b, 0.5, { connectionType: "contradicts", bidirectional: true });
    const nets = () => analysis().netSupport.map(({ nodeId, net }) => [nodeId, net]);
    // a: 0.8 × 0.5 − 1 × 0.3 − 0.6 × 0.5, and b: −0.4 × 0.5. The stronger hypothesis wins the tie.
    expect(nets()).toEqual([
      [b, -0.2],
      [a, -0.2],
    ]);
    act("prune", undefined, {}, bad);
    expect(nets()).toEqual([
      [a, 0.1],
      [b, -0.2],
    ]);
    expect(session.digest().best).toBe(a);
    act("delete", undefined, {}, good);
    expect(nets()).toEqual([
      [b, -0.2],
      [a, -0.3],
    ]);
    expect(analysis().counts.entryNodes).toBe(3);
  });

  it("finds a path as strong as a search of every path does", () => {
    holds((edges) => {
      const { act, arcs } = built(edges);
      const { strongestPath } = act("evaluate", undefined, { from: "n1", to: "n6" }).figures;
      expect(strongestPath?.strength ?? 0).toBeCloseTo(strongestOf(arcs, "n1", "n6"), 3);
    });
  });

  it("reports a real cycle just when a one-way edge can be come back to", () => {
    holds((edges) => {
      const { analysis, arcs } = built(edges);
      const { cycles } = analysis();
      expect(cycles.length > 0).toBe(
        edges.some(([from, to, , both]) => !both && strongestOf(arcs, to, from) > 0),
      );
      for (const cycle of cycles)
        cycle.forEach((id, at) =>
          expect(arcs).toContainEqual([id, cycle[(at + 1) % cycle.length], expect.any(Number)]),
        );
    });
  });

  it("ranks by the share of its time that a random walk spends at each thought", () => {
    holds((edges) => {
      const { analysis, arcs } = built(edges);
      const ids = ["n1", "n2", "n3", "n4", "n5", "n6"];
      const weight = (from, to?) =>
        arcs.reduce((sum, [a, b, w]) => sum + (a === from && (!to || b === to) ? w : 0), 0);
      const chance = ids.map((to) =>
        ids.map((from) => 0.15 / 6 + 0.85 * (weight(from) ? weight(from, to) / weight(from) : 1 / 6)),
      );
      let shares = ids.map(() => 1 / 6);
      for (let step = 0; step < 100; step++)
        shares = chance.map((row) => row.reduce((sum, p, from) => sum + p * shares[from], 0));
      const { centrality } = analysis();
      expect(centrality[0].rank).toBeCloseTo(Math.max(...shares), 3);
      for (const { nodeId, rank } of centrality) expect(rank).toBeCloseTo(shares[ids.indexOf(nodeId)], 3);
    });
  });

  it("splits two triangles at the weak edge between them", () => {
    const pairs = ["13", "35", "51", "24", "46", "62"].map(([a, b]) => [`n${a}`, `n${b}`, 1, false]);
    expect(built([...pairs, ["n1", "n2", 0.1, false]]).analysis().clusters).toEqual([
      ["n1", "n3", "n5"],
      ["n2", "n4", "n6"],
    ]);
  });

  it("traces a conclusion to the evidence that carries it furthest, never through a contradiction", () => {
    const { add, act, analysis, section } = start();
    const hypothesis = add("hypothesis");
    add("evidence", { strength: 0.5, connectTo: hypothesis, connectionWeight: 1 });
    add("evidence", {
      strength: 1,
      connectTo: hypothesis,
      connectionWeight: 1,
      connectionType: "contradicts",
    });
    const insight = add("insight", { connectTo: hypothesis, connectionWeight: 0.9 });
    const deep = add("evidence", { strength: 1, connectTo: insight, connectionWeight: 0.8 });
    const { current } = act("merge", "So it is", { nodeIds: [hypothesis], connectionWeight: 0.5 });
    expect(analysis().criticalPaths).toMatchObject([
      { nodeIds: [deep, insight, hypothesis, current], strength: 0.36 },
      { nodeIds: [deep, insight, hypothesis], strength: 0.72 },
    ]);
    expect(section("Critical paths")[0].text).toContain("So it is");
  });

  it("keeps its figures small for a chain of twelve thousand thoughts", () => {
    const { act } = start();
    for (let count = 0; count < 12_000; count++) act("continue", "Next");
    expect(JSON.stringify(act("evaluate").figures).length).toBeLessThan(1500);
  });

  it("refuses a wrong id, relation or edge, and changes nothing", () => {
    const { add, tie, act, session } = start();
    const id = add("hypothesis");
    expect(() => add("evidence", { connectTo: [id, "n9"] })).toThrow(/n1, n2/);
    expect(() => add("evidence", { connectTo: id, connectionType: "likes" })).toThrow(
      /supports, contradicts/,
    );
    expect(() => tie(id, ["n1", id])).toThrow(/itself/);
    expect(() => act("merge", "So")).toThrow(/nodeIds/);
    expect(() => act("prune", undefined, {}, "n1")).toThrow(/question/);
    expect(session.structure.drain()).toEqual({ thoughts: [] });
  });

  it("ties a thought to the node that it follows by the relation given, and asks what a loose one bears on", () => {
    const { add, act } = start();
    const id = add("hypothesis");
    const against = {
      nodeType: "evidence",
      strength: 1,
      connectionType: "contradicts",
      connectionWeight: 0.8,
    };
    expect(act("continue", "The heap is flat", against, id).figures.netSupport).toMatchObject([
      { nodeId: id, net: -0.8 },
    ]);
    expect(() => act("continue", "So is the load", against)).toThrow(
      "Name in connectTo what this thought contradicts",
    );
  });

  it("makes an edge between two thoughts that are there, with or without a strength", () => {
    const { add, make } = start();
    const [connectTo, evidence] = [add("hypothesis"), add("evidence")];
    const net = (more) =>
      make("evaluate", evidence, undefined, { connectTo, ...more }).figures.netSupport[0].net;
    expect([net({ connectionWeight: 0.8 }), net({ connectionWeight: 0.6, strength: 1 })]).toEqual([0.4, 0.6]);
  });

  it("does not count pruned evidence as a test of its hypothesis", () => {
    const { add, make, suggestions } = start();
    const connectTo = add("hypothesis");
    const [first] = [add("evidence", { connectTo }), add("evidence", { connectTo })];
    expect(suggestions().join()).not.toContain("test n2");
    make("prune", first);
    expect(suggestions().join()).toContain("test n2");
  });

  it("tests its hypotheses side by side, has valuers give every mark, and ends in a conclusion", () => {
    const { session, node } = begin("graph", { maxHypotheses: 3 });
    const batches = batchesOf(session);
    expect(batches[1].map(({ action }) => action)).toEqual(["continue", "continue", "continue", "evaluate"]);
    for (const { move } of session.moves)
      expect("strength" in move.parameters).toBe(move.action === "evaluate");
    expect(node(session.digest().best)).toMatchObject({ kind: "conclusion", score: 1 });
    expect(session.progress()).toBe(1);
  });
});
