import { expect, test } from "vitest";
import { reanchor } from "../../src/source/reanchor";

const PINNED = ["function a() {", "  risky();", "}", "function b() {", "  risky();", "  done();", "}"];
const at = (startLine: number, endLine = startLine) => ({ startLine, endLine });
const follow = (cited: ReturnType<typeof at>, today: string[], copy: string[] | null = PINNED) =>
  reanchor(
    cited,
    PINNED.slice(cited.startLine - 1, cited.endLine).join("\n"),
    copy?.join("\n"),
    today.join("\r\n"),
  );

test("a citation follows its own line, not a twin that has moved into its place", () => {
  expect(follow(at(5), ["// 1", "// 2", "// 3", ...PINNED])).toEqual(at(8));
});

test("a citation survives an edit within it, and a change of indentation", () => {
  expect(follow(at(4, 7), PINNED.toSpliced(5, 0, "  log();"))).toEqual(at(4, 8));
  expect(
    follow(
      at(6),
      PINNED.map((line) => `\t${line}`),
    ),
  ).toEqual(at(6));
});

test("code that was moved is found by its quote", () => {
  expect(follow(at(6), ["  done();", ...PINNED.toSpliced(5, 1)])).toEqual(at(1));
});

test("without the pinned copy, the quote alone finds it", () => {
  expect(follow(at(6), ["", ...PINNED], null)).toEqual(at(7));
});

test("code that has gone is not found, even if it had a twin", () => {
  expect(follow(at(6), PINNED.toSpliced(5, 1))).toBeUndefined();
  expect(follow(at(5), PINNED.toSpliced(4, 1))).toBeUndefined();
});
