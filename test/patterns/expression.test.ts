import { describe, expect, it } from "vitest";
import { holds } from "../../src/patterns/pdr/expression";
import { InputError } from "../../src/run/run";
import { begin } from "../support/driven";

const facts = {
  title: "Move the Database",
  tags: ["DB", "risk"],
  score: 0.6,
  scores: { scan: 0.8 },
  confidence: null,
  cluster: 2,
  metadata: { "team size": 4, odd: { valueOf: 1, toString: 2 } },
};

describe("a condition", () => {
  it.each([
    ["tags.includes('db') && score > 0.5", true],
    ["!tags.includes('ui') && title.includes('database')", true],
    ["scores.scan - score * 2 < -0.3", true],
    ["metadata['team size'] / tags.length === cluster", true],
    ["tags[1] != 'risk' || cluster <= 1", false],
    ["confidence < 0.5 || confidence >= 0.5", false],
    ["metadata.missing.deeper == null", true],
    ["metadata.toString || tags.map || title.trim || metadata.hasOwnProperty", false],
    ["metadata.odd + 1 > 0 || metadata.odd == 'x' || -metadata.odd", false],
  ])("%s is %s", (expression, truth) => {
    expect(holds(expression, facts)).toBe(truth);
  });

  it.each(
    [
      "tags.constructor.constructor('return 1')()",
      "metadata.__proto__",
      "metadata['__proto__'].polluted",
      "metadata['constr' + 'uctor']",
      "metadata[title]",
      "globalThis",
      "this",
      "tags.push('x')",
      "score = 1",
      "score; score",
      "`${score}`",
      "(() => 1)()",
      "score >",
      "score ** 2",
      "",
      "(".repeat(100_000),
    ].map((expression) => [expression.slice(0, 50), expression]),
  )("is refused with the settings if it is %j", (_, when) => {
    const nested = { passes: [{ name: "select", selection: { custom: when } }] };
    expect(() => begin("pdr", { rules: [{ when, use: "tree" }] })).toThrow(
      /^rules\[0\]\.when cannot be .*Write a condition/,
    );
    expect(() => begin("pdr", nested)).toThrow(InputError);
  });
});
