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
