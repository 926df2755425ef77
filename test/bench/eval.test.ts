import { expect, test } from "vitest";
import { readBugs } from "../../bench/eval/cases";
import { count } from "../../bench/eval/score";

const bug = { ...readBugs("bench/eval/bugs.json")[0], file: "a.js", lines: [2, 2] as [number, number] };
const textOf = () => "first();\nsecond();\nthird();\n";
const report = (line: number, quote: string, describes: boolean) => ({
  text: "",
  describes,
  places: [{ path: "a.js", startLine: line, endLine: line, quote }],
});

test("a bug is found only by a report that both describes it and stands on its lines", () => {
  const found = (each: ReturnType<typeof report>) => count(bug, "buggy", [each], textOf).found;
  expect(
    [report(2, "second()", true), report(2, "second()", false), report(3, "third()", true)].map(found),
  ).toEqual([1, 0, 0]);
});

test("on the fixed file, only the same fault is a false alarm, wherever it points", () => {
  expect(count(bug, "fixed", [report(2, "second()", false)], textOf)).toMatchObject({
    falseAlarms: 0,
    others: 1,
  });
  expect(count(bug, "fixed", [report(3, "third()", true)], textOf)).toMatchObject({
    falseAlarms: 1,
    found: 0,
  });
});

test("repeats and links that miss their quote are counted", () => {
  const reports = [report(2, "second()", true), report(2, "third()", true), report(1, "made up", false)];
  expect(count(bug, "buggy", reports, textOf)).toMatchObject({ found: 1, twice: 1, links: 3, wrongLinks: 2 });
});
