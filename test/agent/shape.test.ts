import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { readAnswer } from "../../src/agent/shape";
import { anyText } from "../support/texts";

const schema = z.object({
  holds: z.enum(["yes", "cannot_tell"]),
  score: z.literal([0, 3]),
  lines: z.array(z.int()),
  why: z.string(),
});
const value = { holds: "cannot_tell", score: 3, lines: [7], why: "see ```a``` and {b}" };
const json = JSON.stringify(value, null, 1);

test.each([
  ["a fence", `\`\`\`json\n${json}\n\`\`\``],
  ["prose around it", `For the set {a, b}, here it is:\n${json}\nI hope that helps.`],
  ["prose with braces after it", `${json}\n\nNote that \`if (x) {}\` is harmless.`],
  ["a think block first", `<think>Perhaps {"holds": "yes"}?</think>\n${json}`],
  ["a think block with no opening tag", `Perhaps ${json.replace("7", "77")}?\n</think>\n${json}`],
  ["prose that leaves a brace open", `It starts at \`return { lines: [\`.\n\`\`\`json\n${json}\n\`\`\``],
  ["a trailing comma", json.replace(/\n}$/, ",\n}")],
  ["numbers as strings", json.replace("3", '"3"').replace("7", '"7"')],
  ["another spelling of a label", json.replace("cannot_tell", "Cannot tell")],
])("an answer with %s is read", (_, text) => {
  expect(readAnswer(text, schema)).toEqual({ value });
});

test("a think tag that an answer quotes is only text", () => {
  const quoting = { ...value, why: "It strips <think>\n</think> twice." };
  expect(readAnswer(JSON.stringify(quoting, null, 1), schema)).toEqual({ value: quoting });
});

test("a wrong answer's faults name the field", () => {
  expect(readAnswer(JSON.stringify({ ...value, score: 7, lines: ["x"] }), schema)).toEqual({
    faults: [expect.stringMatching(/^score: .*0\|3/), expect.stringMatching(/^lines\[0\]: .*number/)],
  });
  expect(readAnswer("I would rather not.", schema)).toEqual({ faults: ["The reply holds no JSON object."] });
});

test("any answer is read back, whatever its texts hold and whatever stands round it", () => {
  const why = fc.string({
    unit: fc.constantFrom(...Array.from('{}"\\\n,:a😀'), "```", "<think>", "</think>"),
  });
  const before = fc.constantFrom("", "Here:\n```json\n", '<think>{"score": 0}</think>', "For {a, b}: ");
  const after = fc.constantFrom("", "\n```", "\nSee `if (x) {}`.");
  fc.assert(
    fc.property(why, before, after, fc.nat(2), (text, start, end, indent) => {
      const given = { ...value, why: text };
      expect(readAnswer(start + JSON.stringify(given, null, indent) + end, schema)).toEqual({ value: given });
    }),
  );
});

test("any reply gives a value of the right shape, or faults to name", () => {
  fc.assert(
    fc.property(fc.oneof(anyText(json), fc.json()), (text) => {
      const read = readAnswer(text, schema);
      return "value" in read ? schema.safeParse(read.value).success : read.faults.length > 0;
    }),
    { numRuns: 300 },
  );
});

test("a reply that repeats itself thousands of times is read as it would be once", () => {
  expect(readAnswer(json.repeat(20_000), schema)).toEqual({ value });
});
