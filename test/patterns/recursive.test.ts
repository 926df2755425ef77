import { describe, expect, it } from "vitest";
import { AT, batchesOf, begin, drive } from "../support/driven";

/** Answers from a table of each problem's parts, and notes what it is asked. Any other problem is a base case. */
function solver(partsOf) {
  const asked = [];
  const answer = ({ material, action }) => {
    const problem = material.problem.replace(/^n\d+: /, "");
    asked.push(`${action === "branch" ? "split" : "answer"} ${problem}`);
    if (action === "merge") return { answer: `=${problem}` };
    const parts = partsOf(problem).map((part) => ({
      problem: part,
      baseCase: !partsOf(part),
      sameAs: "new",
    }));
    return { parts, combinationStrategy: "Add them" };
  };
  return { asked, answer };
}

/** What is asked of someone who always takes the first suggestion. */
function orderOf(settings, table) {
  const { session } = begin("recursive", settings, "R");
  const { asked, answer } = solver((problem) => table[problem]);
  for (let [need] = session.next(); need; [need] = session.next()) {
    const request = need.request();
    for (const move of request.moves(answer({ ...need, ...request }))) session.move(move, AT);
  }
  return asked.join(", ");
}

describe("the recursive pattern", () => {
  const table = { R: ["A", "x", "B"], A: ["p", "s"], B: ["q", "s"] };

  it.each([
    [
      "depth-first",
      "split R, split A, answer p, answer s, answer A, answer x, split B, answer q, answer B, answer R",
    ],
    [
      "breadth-first",
      "split R, split A, answer x, split B, answer p, answer s, answer A, answer q, answer B, answer R",
    ],
    [
      "dynamic-programming",
      "split R, split A, split B, answer s, answer p, answer q, answer A, answer x, answer B, answer R",
    ],
  ])("works in %s order", (solutionStrategy, order) => {
    expect(orderOf({ solutionStrategy }, table)).toBe(order);
  });

  it("asks about each Fibonacci number once, and sees that they share a shape", () => {
    const { session, section, node } = begin("recursive", { maxRecursionDepth: 10 }, "fib(8)");
    const { asked, answer } = solver((problem) => {
      const n = Number(/\d+/.exec(problem)[0]);
      return n > 1 ? [`fib(${n - 1})`, ` FIB(${n - 2}).`] : undefined;
    });
    drive(session, answer);
    // Seven splits and nine answers, where plain recursion would make 67 calls.
    expect(asked).toHaveLength(16);
    expect(node(session.digest().best).content).toBe("=fib(8)");
    expect(section("Repeats")).toHaveLength(6);
    expect(section("Repeated shapes")[0].text).toBe("9 problems have the shape of “fib(8)” (n1)");
  });

  it("shows the answer to a repeated part to each problem that combines it", () => {
    const { session } = begin("recursive", {}, "R");
    const { answer } = solver((problem) => table[problem]);
    const seen = {};
    drive(
      session,
      (request) => ((seen[request.material.problem] = request.material.answers), answer(request)),
    );
    expect([seen["n2: A"], seen["n4: B"]]).toEqual([
      expect.stringContaining("=s"),
      expect.stringContaining("=s"),
    ]);
  });

  const circle = { R: ["A", "B"], A: ["p", "B"], B: ["q", "A"] };

  it("cuts a circle of subproblems where it closes, reports it, and still ends", () => {
    const { session, act } = begin("recursive", {}, "R");
    const { asked, answer } = solver((problem) => circle[problem]);
    drive(session, answer);
    expect(asked.slice(-3)).toEqual(["answer B", "answer A", "answer R"]);
    // A, its repeat of B, B, and B's part that is A again.
    expect(act("evaluate").figures.cycles).toEqual([["n2", "n5", "n3", "n7"]]);
  });

  it("gives a circle a provisional answer first in mutual recursion", () => {
    expect(orderOf({ recursivePattern: "mutual" }, circle)).toMatch(
      /answer q, answer A, answer B, answer A, answer R$/,
    );
  });

  it("offers independent parts together, and a ladder one rung at a time", () => {
    const sizes = (recursivePattern) =>
      batchesOf(
        begin("recursive", { recursivePattern }, "R").session,
        solver((problem) => ({ R: ["a", "b", "c"] })[problem]).answer,
      ).map((batch) => batch.length);
    expect(sizes("divide-conquer")).toEqual([1, 3, 1]);
    expect(sizes("bottom-up")).toEqual([1, 1, 1, 1, 1]);
  });

  it("sets aside the answers that were built on one that changes", () => {
    const { act, session, node } = begin("recursive", {}, "R");
    drive(session, solver((problem) => table[problem]).answer);
    act("merge", "Not that", {}, "n6");
    expect(["n1", "n2", "n3", "n4"].map((id) => node(id).status)).toEqual([
      "split",
      "split",
      "solved",
      "split",
    ]);
    expect(session.next().map(({ nodeId }) => nodeId)).toEqual(["n2", "n4"]);
  });

  it.each(["prune", "delete"])("takes up a repeat when a %s removes what it repeated", (action) => {
    const { act, session, node } = begin("recursive");
    act("branch", "Same");
    expect(act("branch", "same").figures).toMatchObject({ status: "repeat", sameAs: "n2" });
    act(action, undefined, {}, "n2");
    expect(node("n3").status).toBe("open");
    expect(session.next().map(({ nodeId }) => nodeId)).toEqual(["n3"]);
  });

  it("refuses to go too deep, or to combine parts that have no answer", () => {
    const { act, session } = begin("recursive", { maxRecursionDepth: 1 });
    act("continue", "A part");
    expect(() => act("branch", "Deeper", {}, "n2")).toThrow(/maxRecursionDepth/);
    expect(() => act("merge", "Done", {}, "n1")).toThrow("n1 still waits for n2");
    expect(session.structure.drain()).toEqual({ thoughts: [] });
  });
});
