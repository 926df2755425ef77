import fc from "fast-check";
import { expect, test } from "vitest";
import { begin, drive, scripted } from "../support/driven";

const LETTERS = ["a", "b", "c"];
const wordsOf = (length) =>
  length === 0 ? [""] : wordsOf(length - 1).flatMap((word) => LETTERS.map((each) => word + each));
const WORDS = [1, 2, 3].flatMap(wordsOf);

test("each generation keeps what brute force keeps, and a beam wide enough finds the best of all", () => {
  const ranks = fc.shuffledSubarray(WORDS, { minLength: WORDS.length });
  fc.assert(
    fc.property(ranks, fc.constantFrom(1, 2, 3, 5, 9), (ranked, beamWidth) => {
      const { session, step, make, having, node } = begin("beam", { beamWidth, maxGenerations: 3 });
      let kept = [""];
      for (const length of [1, 2, 3]) {
        for (const { nodeId } of session.next())
          for (const word of LETTERS.map((each) => (length > 1 ? node(nodeId).content : "") + each))
            step(nodeId, word, 1 - ranked.indexOf(word) / 100);
        make("continue");
        kept = ranked
          .filter((word) => word.length === length && kept.includes(word.slice(0, -1)))
          .slice(0, beamWidth);
        expect(having("active").sort()).toEqual(kept.toSorted());
      }
      const best = beamWidth === 9 ? ranked.find((word) => word.length === 3) : kept[0];
      expect(node(session.digest().best).content).toBe(best);
    }),
    { seed: 3 },
  );
});

test("continue with a generationLimit closes a generation and asks for the next", () => {
  const { step, make, suggestions } = begin("beam", { beamWidth: 2, generation_limit: "1" });
  for (const [content, score] of Object.entries({ a: 0.4, b: 0.9, c: 0.6 })) step(undefined, content, score);
  const { figures } = make("continue", undefined, "Go on", { generationLimit: 3 });
  expect(figures).toMatchObject({ generation: 1, paths: ["n3", "n4"], bestScore: 0.9 });
  expect(suggestions()).toEqual([
    "extend n3: in the beam for generation 2",
    "extend n4: in the beam for generation 2",
  ]);
});

test("paths that reach the same thought merge, and enough of them are a consensus", () => {
  const agreed = (consensusThreshold) => {
    const { step, make, node, suggestions } = begin("beam", { consensusThreshold });
    for (const content of LETTERS) step("n1", content, 0.5);
    make("continue");
    const [first, second] = [step("n2", "Use a queue.", 0.6), step("n3", " use a  queue", 0.8)];
    step("n4", "Poll", 0.7);
    expect([node(first).score, node(second).status]).toEqual([0.8, "merged"]);
    expect(make("continue").figures.consensus).toBeCloseTo(2 / 3);
    return suggestions()[0];
  };
  expect(agreed(0.6)).toBe("conclude from n5, with isConclusion: 2 of 3 paths reached the same thought");
  expect(agreed(0.7)).toMatch(/^extend n5/);
});

test("paths can be merged by hand, if they are active", () => {
  const { step, make, having } = begin("beam");
  for (const content of LETTERS) step("n1", content, 0.5);
  make("merge", "n2", undefined, { mergeWith: "n4" });
  expect(having("merged")).toEqual(["c"]);
  expect(() => make("merge", "n3", undefined, { mergeWith: "n4" })).toThrow("These are active: n2, n3.");
});

test("it has converged when the best score gains less than was asked", () => {
  const { step, make } = begin("beam", { minScoreImprovement: 0.1 });
  const converged = [0.6, 0.7, 0.75].map((score, index) => {
    step(`n${index + 1}`, `step ${index}`, score);
    return make("continue").figures.converged;
  });
  expect(converged).toEqual([false, false, true]);
});

test("when the beam dies, the best path that was crowded out comes back, and a dead end does not", () => {
  const children = { "": ["lure", "fair", "poor"], lure: ["wall"], fair: ["done!"] };
  const marks = { lure: "sure", fair: "open", poor: "doubtful", wall: "dead end", "done!": "sure" };
  const { session, node, having } = begin("beam", { beamWidth: 1 });
  drive(session, scripted({ children: (step) => children[step], mark: (step) => marks[step] }));
  expect(session.structure.pathTo(session.digest().best).map(({ id }) => id)).toEqual(["n1", "n3", "n6"]);
  expect([node("n3").metadata.revived, having("completed"), having("pruned")]).toEqual([
    true,
    ["done!"],
    ["poor", "wall"],
  ]);
});

test("a completed path ends the search only once no active path scores more", () => {
  const children = { "": ["early!", "on"], on: ["late!"] };
  const completed = (on) => {
    const { session, having } = begin("beam");
    const marks = { "early!": "promising", on, "late!": "sure" };
    drive(session, scripted({ children: (step) => children[step], mark: (step) => marks[step] }));
    return having("completed");
  };
  expect([completed("promising"), completed("sure")]).toEqual([["early!"], ["early!", "late!"]]);
});

test("paths that are only listed merge into the first of them", () => {
  const { act, step, having } = begin("beam");
  act("merge", undefined, { nodeIds: [step("n1", "a", 0.5), step("n1", "b", 0.6)] });
  expect([having("active"), having("merged")]).toEqual([["a"], ["b"]]);
});
