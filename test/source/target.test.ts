import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { attempt } from "../../src/run/run";
import { Source } from "../../src/source/source";
import { checkTarget, parseTarget } from "../../src/source/target";
import { workspace } from "../support/workspace";

test("a target is read from the current folder, with or without lines", () => {
  const root = workspace({ "src/a.ts": "", "src/odd:7": "" });
  const parse = (written: string) => parseTarget(root, written, join(root, "src"));
  expect(parse("a.ts")).toEqual({ path: "src/a.ts", ranges: [] });
  expect(parse(".\\a.ts:7")).toEqual({ path: "src/a.ts", ranges: [{ startLine: 7, endLine: 7 }] });
  expect(parse(`${root}/src/a.ts:10-40`)).toEqual({
    path: "src/a.ts",
    ranges: [{ startLine: 10, endLine: 40 }],
  });
  expect(parse("a.ts:7:12")).toEqual(parse("a.ts:7"));
  expect(parse("odd:7")).toEqual({ path: "src/odd:7", ranges: [] });
});

test.each([
  ["empty.ts", "empty.ts is empty."],
  ["a.ts:3-1", "a.ts:3-1 is reversed."],
  ["a.ts:0-1", "a.ts:0-1 begins before line 1."],
  ["a.ts:2-4", "a.ts:2-4 is past the end of the file, which has 3 lines."],
  ["a.ts:2", "a.ts:2 has only blank lines."],
  ["b.ts:2", "b.ts does not exist."],
])("%s is turned down with its cause", (written, message) => {
  const root = workspace({ "empty.ts": " \n", "a.ts": "one\n\nthree\n" });
  expect(() => checkTarget(new Source({ root }), parseTarget(root, written, root))).toThrow(message);
});

test("any name and lines are read back, with either slash", () => {
  const root = workspace();
  const name = fc
    .string({ unit: fc.constantFrom(...Array.from("a1é车 []()#%-")) })
    .map((middle) => `a${middle}.ts`);
  const line = fc.integer({ min: 1, max: 99_999 });
  fc.assert(
    fc.property(
      name,
      fc.constantFrom("src/", ".\\src\\", `${root}/src/`),
      line,
      line,
      (file, folder, from, to) => {
        expect(parseTarget(root, `${folder}${file}:${from}-${to}`, root)).toEqual({
          path: `src/${file}`,
          ranges: [{ startLine: from, endLine: to }],
        });
      },
    ),
  );
});

test("whatever is typed is a target within the workspace, or an InputError", () => {
  const root = workspace({ "src/a.ts": "one\ntwo\n" });
  const pieces = [
    root,
    "src",
    "a.ts",
    "a".repeat(300),
    "9".repeat(30),
    "..",
    "C:",
    ...Array.from("/\\:-12 .\0\n"),
  ];
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...pieces) }), (written) => {
      attempt(() => {
        const target = parseTarget(root, written, root);
        expect(target.path).not.toMatch(/^\/|(^|\/)\.\.(\/|$)/);
        checkTarget(new Source({ root }), target);
      });
    }),
    { numRuns: 300 },
  );
});
