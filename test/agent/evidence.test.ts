import { expect, test } from "vitest";
import { checkCitations } from "../../src/agent/evidence";
import { Source } from "../../src/source/source";
import { workspace } from "../support/workspace";

test("prose follows a citation that moved, names no line for one that was made up, and is otherwise left alone", () => {
  const root = workspace({ "a/my index.ts": "one\ntwo\nthree\nfour\n", "b/my index.ts": "one\n" });
  const claim = (line: number, quote: string) => ({
    path: "./a/my index.ts",
    startLine: line,
    endLine: line,
    quote,
  });
  const { correct } = checkCitations(
    new Source({ root }),
    [claim(1, "three"), claim(2, "invented"), claim(4, "four")],
    "",
  );
  expect(
    correct("a/my index.ts:1, b/my index.ts:1, my index.ts:1-1, a/my index.ts:2 and a/my index.ts:4"),
  ).toBe("a/my index.ts:3, b/my index.ts:1, my index.ts:3, a/my index.ts line 2 and a/my index.ts:4");
});

test("prose that is right stays so, beside a citation that is a line out", () => {
  const root = workspace({ "a.ts": "one\ntwo\nthree\n" });
  const claims = ["one", "two"].map((quote) => ({ path: "a.ts", startLine: 1, endLine: 1, quote }));
  const prose = "Within a.ts:1-3, a.ts:1 comes first.";
  expect(checkCitations(new Source({ root }), claims, "").correct(prose)).toBe(prose);
});
