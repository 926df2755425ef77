import { expect, test } from "vitest";
import { deferralIn, hedgeIn } from "../../../src/methods/tree/wording";

test.each([
  "This probably overflows.",
  "It might be null here.",
  "I think it leaks.",
  "It fails, maybe twice.",
])("%j hedges", (text) => {
  expect(hedgeIn(text)).toBeDefined();
});

test.each(["The rest is future work.", "Impact: TBD.", "This needs more information."])(
  "%j puts work off",
  (text) => {
    expect(deferralIn(text)).toBeDefined();
  },
);

test.each([
  "Go's defer runs too late.",
  'The comment says "TODO: probably wrong, TBD".',
  "It returns Maybe Int.",
  "Orders placed in May are lost.",
  "The value may be null.",
  "`probably(x)` and maybe_null and src/probably/a.ts are unchecked.",
  "The line reads // future work",
  "```\nI think this is code\n```",
])("%j is plain speaking", (text) => {
  expect([hedgeIn(text), deferralIn(text)]).toEqual([undefined, undefined]);
});
