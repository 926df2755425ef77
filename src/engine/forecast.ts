import { CHARS_PER_TOKEN } from "../agent/material";
import { briefSizes } from "../methods/brief";
import type { Stage } from "../methods/stage";
import { methodNamed } from "../methods/table";
import { TREES_AT_ONCE } from "../methods/tree/side-by-side";
import type { ModelChoice } from "../models/connect";
import { costOf } from "../models/cost";
import { modelFor } from "../models/lineup";
import { concurrencyAt } from "../models/listed";
import type { Lineup, Price, Tokens } from "../models/model";
import { isClaude, isSmall } from "../models/names";
import type { Request } from "../run/events";
import type { Amounts } from "../run/forecast";
import type { Source } from "../source/source";

/** What a step takes besides its material and its answer. A step that reads a file makes a second call. */
const STEP = { calls: 1.4, instructions: 2500, thinking: 1000 };
const SMALL_STEP = { calls: 1.2, instructions: 600, thinking: 0 };
const SMALL_ANSWERS = 0.3;
/** In tokens a second. The user's own machine may be ten times faster or slower, which only its runs can show. */
const PACE = { hosted: { reads: 8000, writes: 60 }, own: { reads: 200, writes: 12 } };
const DOLLARS_FOR_SEARCHES = 0.02;

/** What an ordinary run of this request would use, from its method's stages alone. It contacts nobody. */
export async function forecastOf(
  source: Source,
  request: Request,
  model: ModelChoice,
  concurrency: number | undefined,
  given?: Record<string, unknown>,
): Promise<Amounts> {
  const prices = await model.prices();
  const { balanced } = model.names;
  const small = isSmall(balanced);
  const local = !!model.nearby && !isClaude(balanced);
  const pace = local ? PACE.own : PACE.hosted;
  // A server of the user's own takes two calls at once, but is no faster for it.
  const atOnce = concurrency ?? (local ? 1 : concurrencyAt({ local }));
  const step = small ? SMALL_STEP : STEP;
  const scale = small ? SMALL_ANSWERS : 1;
  const hasWeb = model.provider === "anthropic" && isClaude(balanced);
  const stages = methodNamed(request.method)
    .stages(request.options, given)
    .filter(({ steps, web }) => steps > 0 && (hasWeb || !web));
  const briefs = await briefSizes(source, request, small);

  const total = { calls: 0, tokens: 0, dollars: 0 };
  // In seconds: each tree's stages one after another, and every step one after another.
  let [inTurn, allSteps] = [0, 0];
  for (const brief of briefs) {
    for (const stage of stages) {
      const calls = stage.steps * step.calls;
      const shared = (stage.web ? 0 : brief / CHARS_PER_TOKEN) + step.instructions;
      const [reads, writes] = [scale * stage.reads, scale * stage.writes + step.thinking];
      const tokens = {
        cacheWriteTokens: shared,
        cacheReadTokens: (calls - 1) * shared,
        inputTokens: calls * reads,
        outputTokens: stage.steps * writes,
      };
      total.calls += calls;
      total.tokens += calls * (shared + reads) + tokens.outputTokens;
      total.dollars +=
        costOfStage(stage, tokens, prices) + (stage.web ? stage.steps * DOLLARS_FOR_SEARCHES : 0);
      const each = reads / pace.reads + writes / pace.writes;
      if (!stage.beside || atOnce === 1)
        inTurn += shared / pace.reads + Math.ceil(stage.steps / atOnce) * each;
      allSteps += stage.steps * each;
    }
  }
  const seconds =
    briefs.length > 1 ? Math.max(inTurn / Math.min(TREES_AT_ONCE, atOnce), allSteps / atOnce) : inTurn;
  return {
    ...total,
    minutes: seconds / 60,
    dollars: Number.isNaN(total.dollars) ? undefined : total.dollars,
  };
}

/** Not a number if one of its models has no price. */
function costOfStage({ tier, seats }: Stage, tokens: Tokens, prices: Lineup<Price | undefined>): number {
  const costs = (seats ?? [undefined]).map((seat) => {
    const price = modelFor(prices, { tier, seat });
    return price ? costOf(tokens, price) : NaN;
  });
  return costs.reduce((sum, cost) => sum + cost) / costs.length;
}
