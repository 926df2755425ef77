import { expect, test } from "vitest";
import { type Body, PromptCache } from "../../bench/simulator/cache";
import { RateLimits } from "../../bench/simulator/rate-limits";

const LONG = "word ".repeat(2000);

function body(shared: string, own: string, rest: Partial<Body> = {}): Body {
  const content = [{ text: shared, cache_control: {} }, { text: own }] as Body["messages"][0]["content"];
  return { model: "m", max_tokens: 1, system: "role", messages: [{ role: "user", content }], ...rest };
}

test("a prefix can be read once its response has begun, and for five minutes from its last use", () => {
  const cache = new PromptCache();
  const first = cache.lookUp(body(LONG, "a"), 0);
  expect(cache.lookUp(body(LONG, "b"), 1).cacheReadTokens).toBe(0);
  first.publish(2);
  const second = cache.lookUp(body(LONG, "b"), 200);
  expect(second).toMatchObject({ cacheReadTokens: first.cacheWriteTokens, cacheWriteTokens: 0 });
  second.publish(200);
  expect([499, 501].map((now) => cache.lookUp(body(LONG, "c"), now).cacheReadTokens > 0)).toEqual([
    true,
    false,
  ]);
});

test.each<Partial<Body>>([
  { model: "n" },
  { system: "other" },
  { tools: [{}] },
  { output_config: { format: 1 } },
  { tool_choice: "none" },
])("a change of %j misses the cache", (change) => {
  const cache = new PromptCache();
  cache.lookUp(body(LONG, "a"), 0).publish(0);
  expect(cache.lookUp(body(LONG, "a", change), 1).cacheReadTokens).toBe(0);
});

test("a prefix below the minimum is not cached", () => {
  expect(new PromptCache().lookUp(body("short", LONG), 0).cacheWriteTokens).toBe(0);
});

test("a request beyond a limit is told how long to wait, and then gets in", () => {
  const limits = new RateLimits({ requests: 100, input: 600, output: 600 });
  expect([limits.admit("m", 500, 0), limits.admit("m", 200, 0), limits.admit("other", 200, 0)]).toEqual([
    0, 10, 0,
  ]);
  expect(limits.admit("m", 200, 10)).toBe(0);
  limits.wrote("m", 900, 70);
  expect(limits.admit("m", 1, 70)).toBe(31);
});
