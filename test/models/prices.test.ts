import { expect, test } from "vitest";
import { costOf } from "../../src/models/cost";
import { lookUpPrice } from "../../src/models/prices";
import { connectToServer } from "./fixtures";

const claude = (model: string) => lookUpPrice(model, { providerId: "anthropic" });

test("a listed model has its own price", () => {
  const price = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75, searches: 10, estimated: false };
  expect(claude("claude-sonnet-4-5").price).toEqual(price);
});

test("a newer model borrows the price of the newest of its line, as an estimate", () => {
  expect(claude("claude-sonnet-99-1").price).toEqual({
    ...claude("claude-sonnet-5-5").price,
    estimated: true,
  });
});

test("a model of no known line has no price, rather than a price of nothing", () => {
  expect(claude("house-blend").price).toBeUndefined();
});

test("the maker's price is exact at the maker's address and an estimate at a gateway's", () => {
  const { price } = lookUpPrice("gpt-5", { providerApiUrl: "https://api.openai.com/v1" });
  const gateway = lookUpPrice("gpt-5", { providerApiUrl: "https://gateway.example/v1" });
  expect(price?.estimated).toBe(false);
  expect(gateway.price).toEqual({ ...price, estimated: true });
});

test("a model's window ends where its price would rise", async () => {
  const models = [{ id: "claude-sonnet-4-5", max_input_tokens: 1_000_000 }];
  const options = { model: "claude-sonnet-4-5", models };
  const { model } = await connectToServer("anthropic", () => ({ answer: {} }), options);
  expect(model.info.window).toBe(200_000);
});

test("each kind of token is charged at its own rate", () => {
  const tokens = { inputTokens: 1e6, cacheReadTokens: 2e6, cacheWriteTokens: 3e6, outputTokens: 4e6 };
  expect(costOf(tokens, { input: 1, cacheRead: 10, cacheWrite: 100, output: 1000, estimated: false })).toBe(
    4321,
  );
});
