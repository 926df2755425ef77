import { expect, test } from "vitest";
import { lineRanges } from "../../src/vscode/start/selection";

/** As the editor counts, from 0. */
const span = (from: number, line: number, character: number) => ({
  start: { line: from },
  end: { line, character },
});

test("a selection covers every line that it touches", () => {
  expect(lineRanges([span(4, 6, 1)])).toEqual([{ startLine: 5, endLine: 7 }]);
});

test("a selection that ends at column 0 leaves that line out", () => {
  expect(lineRanges([span(4, 6, 0)])).toEqual([{ startLine: 5, endLine: 6 }]);
});

test("several selections are put in order, and those that touch are joined", () => {
  expect(lineRanges([span(20, 20, 5), span(2, 4, 0), span(0, 1, 3), span(20, 20, 9)])).toEqual([
    { startLine: 1, endLine: 4 },
    { startLine: 21, endLine: 21 },
  ]);
});
