import { expect, test } from "vitest";
import { z } from "zod";
import { systemWithShape } from "../../src/models/describe-shape";

const described = (schema: z.ZodType) => systemWithShape({ system: "", schema: z.toJSONSchema(schema) });

test("a shape shows its keys, descriptions, choices and bounds", () => {
  const line = z.int().positive();
  const finding = z.object({
    title: z.string().max(80).describe("The bug, in a line"),
    severity: z.enum(["high", "low"]),
    from: line,
    to: line.optional(),
    fix: z.string().describe("The new code").nullable(),
  });
  expect(described(z.object({ findings: z.array(finding).min(1).max(3) }))).toContain(`{
  "findings": [{
    // The bug, in a line
    "title": string (at most 80 characters),
    "severity": "high" | "low",
    "from": integer (at least 1),
    "to"?: integer (at least 1),
    // The new code
    "fix": string | null
  }] (1 to 3 items)
}`);
});

test("a long list of choices is counted, not spelled out", () => {
  const quote = z.enum(Array.from({ length: 300 }, (_, line) => `line ${line}`));
  expect(described(z.object({ quote }))).toContain('"quote": string (one of 300 allowed values)');
});

test("a shape that holds itself is written once", () => {
  const node: z.ZodType = z.object({ children: z.array(z.lazy(() => node)) });
  expect(described(node)).toContain('"children": [the same shape again]');
});

test("a named shape is written once, however often it is used", () => {
  const mark = z.object({ score: z.literal([0, 1]) }).meta({ id: "mark" });
  expect(described(z.object({ S: mark, P: mark }))).toContain(
    '{\n  "S": mark,\n  "P": mark\n}\nwhere\nmark = {\n  "score": 0 | 1\n}',
  );
});
