import { expect, test } from "vitest";
import { rig } from "../support/engine";

const judgeModels = ["one", "two", "three"];

test("each seat of a panel gets its own model, which its report names", async () => {
  const { explore, cues } = await rig({}, undefined, {
    judgeModels,
    balancedModel: "writer",
    deepModel: "thinker",
  });
  const { ballots, models } = await explore();
  expect(models).toEqual(["writer", "thinker", ...judgeModels]);
  expect(ballots.get("evaluation")?.map(({ model }) => model)).toEqual(judgeModels);
  for (const { part, seat, body } of cues()) {
    const judges = ["pruner", "judge", "checker"].includes(part);
    expect(body.model, part).toBe(
      judges ? judgeModels[seat - 1] : part === "explorer" ? "writer" : "thinker",
    );
  }
});

test("an audit's judges take a shorter list in turn, and a tier's own model wins over the one for all", async () => {
  const { audit, asked } = await rig({}, undefined, {
    model: "all",
    balancedModel: "author",
    judgeModels: ["one", "two"],
  });
  await audit({ effort: "standard", rounds: 1 });
  const seen = new Set(
    asked().map(({ role, seat, body }) => `${role === "judge" ? seat : "other"} ${body.model}`),
  );
  expect([...seen].sort()).toEqual(["1 one", "2 two", "3 one", "other author"]);
});

test("the user's price and window take the place of what is known", async () => {
  const usage = { inputTokens: 1000, outputTokens: 100 };
  const overrides = { provider: "openai", model: "mine", price: "$2, $10", window: 100_000 };
  const state = await (
    await rig({ instead: (_, answer) => ({ answer, usage }) }, undefined, overrides)
  ).audit();
  expect(state.usage.costUsd).toBeCloseTo(state.usage.calls * 0.003);
  expect([...state.notices]).toEqual([]);
});

test.each(["3", "3,15,1", "3,x", "-1,2", "3,"])("the price %s is refused", async (price) => {
  const { audit } = await rig({}, undefined, { price });
  expect(() => audit()).toThrow("dollars per million tokens");
});
