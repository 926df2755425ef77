import { describe, expect, it } from "vitest";
import { batchesOf, begin, leaning } from "../support/driven";

function start(settings = {}) {
  const run = begin("dialectical", settings);
  const say = (nodeRole, content, parameters = {}, nodeId?) =>
    run.act("continue", content, { nodeRole, ...parameters }, nodeId).current;
  return { ...run, say, figures: () => run.act("evaluate").figures };
}

describe("the dialectical pattern", () => {
  it("gives plain thoughts the role that is due, and makes a synthesis the next thesis", () => {
    const { act, figures, session } = start();
    const roles = ["a", "b", "c", "d"].map((content) => act("continue", content).figures.nodeRole);
    expect(roles).toEqual(["thesis", "antithesis", "synthesis", "antithesis"]);
    expect(figures().chains).toEqual([
      { thesisId: "n2", antithesisIds: ["n3"], synthesisId: "n4", status: "synthesized" },
      { thesisId: "n4", antithesisIds: ["n5"], status: "open" },
    ]);
    expect(session.digest().best).toBe("n4");
  });

  it("moves a position's standing by the arguments for and against it", () => {
    const { say, act } = start();
    const thesis = say("thesis", "Rewrite");
    say("supporting", "It is small", { strength: 0.9 });
    say("challenging", "No tests", { strength: 0.8 });
    // (0.7 + 0.9 + 0.2) / 3
    expect(act("evaluate", undefined, { argumentStrength: 0.7 }, thesis).figures.standing).toBe(0.6);
  });

  it("lists what both sides rely on, and what a synthesis records, each once", () => {
    const { say, figures } = start();
    say("thesis", "Rewrite", {
      assumptions: ["Traffic will double", "We have time"],
      evidence: "It is slow",
    });
    say("antithesis", "Patch", { assumptions: ["traffic will double."], evidence: ["It works"] });
    expect(figures().consensusPoints).toEqual(["Traffic will double"]);
    say("synthesis", "Replace by parts", { consensusPoints: ["Traffic will double", "Keep the API"] });
    expect(figures().consensusPoints).toEqual(["Traffic will double", "Keep the API"]);
  });

  it("keeps a tension open until some synthesis resolves it, the strongest first", () => {
    const { say, section } = start();
    const thesis = say("thesis", "Rewrite");
    const weak = say("antithesis", "Patch", { strength: 0.2 });
    const strong = say("antithesis", "Buy", { strength: 0.9 });
    const challenge = say("challenging", "No tests", { strength: 0.5 }, thesis);
    const open = () => section("Open tensions").map(({ thoughts }) => thoughts[0]);
    expect(open()).toEqual([strong, challenge, weak]);
    const first = say("synthesis", "By parts", { resolves: [weak], tensions: ["Cost"] });
    expect(open()).toEqual([strong, challenge, first]);
    const later = say("antithesis", "Too slow");
    say("synthesis", "Buy one part", { resolves: [later, strong] });
    expect(open()).toEqual([challenge]);
  });

  it("abandons a chain with all that was built on it, and reopens the one before", () => {
    const { act, figures, session } = start();
    for (const content of ["a", "b", "c", "d", "e"]) act("continue", content);
    act("prune", "It dodges", {}, "n4");
    expect(figures().chains.map(({ status }) => status)).toEqual(["open", "abandoned", "abandoned"]);
    expect(figures().openObjections).toBe(1);
    expect(session.digest().best).toBe("n2");
  });

  it("refuses a move that has nothing to answer, and changes nothing", () => {
    const { say, act, session } = start();
    expect(() => say("antithesis", "No")).toThrow(/no thesis/);
    const thesis = say("thesis", "Yes");
    expect(() => act("merge", "Both")).toThrow(/Nothing opposes n2/);
    say("antithesis", "No");
    expect(() => act("merge", "Both", { resolves: thesis })).toThrow(/no antithesis or challenge/);
    expect(session.structure.drain()).toEqual({ thoughts: [] });
  });

  it("writes antitheses side by side from different perspectives, and lets only a valuer close a tension", () => {
    const settings = { maxRounds: 1, antithesesPerThesis: 2, perspectives: ["Operations", "Sales"] };
    const seen = [];
    const tensionsIf = (resolved) => {
      const { session, figures } = start(settings);
      const batches = batchesOf(
        session,
        (asked) => (seen.push(asked.material.perspective), leaning(resolved ? 1 : 0)(asked)),
      );
      expect(batches.map((batch) => batch.length)).toEqual([1, 2, 1, 1, 1]);
      return figures().openObjections;
    };
    expect([tensionsIf(true), tensionsIf(false)]).toEqual([0, 2]);
    expect(seen.slice(1, 3)).toEqual(["Operations", "Sales"]);
  });
});
