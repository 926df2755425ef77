import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Order } from "../../src/engine/engine";
import { estimateOf } from "../../src/engine/estimate";
import { capInWords, estimateInBrief } from "../../src/views/estimate";
import { rig } from "../support/engine";
import { write } from "../support/workspace";

const audit = (effort: string, path = "src/cart.ts"): Order => ({
  command: "audit",
  target: { path, ranges: [] },
  options: { effort },
});

async function estimator(overrides = {}) {
  const rigged = await rig({}, undefined, overrides);
  const { engine, root, settings } = rigged;
  const plan = (order: Order) => engine.plan({ root }, order, settings);
  return { ...rigged, plan, estimate: async (order: Order) => engine.estimate(await plan(order))! };
}

test("an estimate grows with the effort and the file, and contacts and writes nothing", async () => {
  const { estimate, root, server } = await estimator();
  write(root, { "long.ts": "export const a = 1;\n".repeat(2000) });
  const orders = [
    audit("quick"),
    audit("quick", "long.ts"),
    audit("standard", "long.ts"),
    audit("exhaustive", "long.ts"),
  ];
  const costs = (await Promise.all(orders.map(estimate))).map(({ dollars }) => dollars!.high);
  expect([...new Set(costs)].sort((a, b) => a - b)).toEqual(costs);
  expect([server.requests, existsSync(join(root, ".specs"))]).toEqual([[], false]);
});

test("it learns from finished runs of the same kind, and then holds what the next one uses, within 3×", async () => {
  const { estimate, audit: run, design, resume, root } = await estimator();
  await design();
  const refusing = await rig(
    { instead: ({ framings }) => (framings.includes("A") ? { refusal: true } : undefined) },
    root,
  );
  await refusing.audit();
  await resume((await run({ maxCalls: 2 })).header.id, { maxCalls: 100 });
  expect((await estimate(audit("quick"))).learnedFrom).toBe(0);
  for (let runs = 0; runs < 3; runs++) await run();

  const { calls, dollars, learnedFrom } = await estimate(audit("quick"));
  const { usage } = await run();
  expect([learnedFrom, (await estimate(audit("standard"))).learnedFrom]).toEqual([3, 0]);
  for (const [{ low, high }, used] of [
    [calls, usage.calls],
    [dollars!, usage.costUsd!],
  ] as const)
    expect([low < used, used < high, high / low <= 3]).toEqual([true, true, true]);
});

test("the range always holds every run that it has learned from, however far apart they were", () => {
  const amounts = (calls: number) => ({ calls, tokens: 1, minutes: 1 });
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 8 }), (used) => {
      const { calls } = estimateOf(
        amounts(50),
        used.map((each) => ({ forecast: amounts(50), used: amounts(each) })),
      );
      expect(used.filter((each) => each < calls.low || each > calls.high)).toEqual([]);
    }),
  );
});

test("with no price it gives tokens and the cap on calls, and with the user's price dollars", async () => {
  const said = async (overrides: object) => {
    const { estimate, plan } = await estimator({ provider: "openai", model: "mine", ...overrides });
    const range = await estimate(audit("quick"));
    return `${estimateInBrief(range)}; ${capInWords(range, (await plan(audit("quick"))).limits)}`;
  };
  expect(await said({})).toMatch(/^\d+–\d+ calls, \d+k–\d+k tokens · \d+–\d+ min; at most 200 calls$/);
  expect(await said({ price: "1,2" })).toMatch(/^\$0\.\d\d–0\.\d\d · .*; at most \$3\.00$/);
  expect(await said({ price: "100,200" })).toMatch(/at most \$3\.00, which it may reach$/);
});
