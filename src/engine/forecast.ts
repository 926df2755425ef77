import { CHARS_PER_TOKEN } from "../agent/material";
import { briefSize } from "../methods/brief";
import type { Stage } from "../methods/stage";
import { methodNamed } from "../methods/table";
import type { ModelChoice } from "../models/connect";
import { costOf } from "../models/cost";
import { modelFor } from "../models/lineup";
import type { Lineup, Price, Tokens } from "../models/model";
import { isClaude, isSmall } from "../models/names";
import type { Request } from "../run/events";
import type { Amounts } from "../run/forecast";
import { Source, type Workspace } from "../source/source";

/** What a step takes besides its material and its answer. A step that reads a file makes a second call. */
const STEP = { calls: 1.4, instructions: 2500, thinking: 1000 };
const SMALL_STEP = { calls: 1.2, instructions: 600, thinking: 0 };
const SMALL_ANSWERS = 0.3;
/** In tokens a second. The user's own machine may be ten times faster or slower, which only its runs can show. */
const PACE = { hosted: { reads: 8000, writes: 60, atOnce: 12 }, own: { reads: 200, writes: 12, atOnce: 1 } };

interface Subject {
  workspace: Workspace;
  request: Request;
  model: ModelChoice;
  settings: { concurrency?: number };
}

/** What an ordinary run of this request would use, from its method's stages alone. It contacts nobody. */
export async function forecastOf({ workspace, request, model, settings }: Subject): Promise<Amounts> {
  const prices = await model.prices();
  const small = isSmall(model.names.balanced);
  const brief = (await briefSize(new Source(workspace), request, small)) / CHARS_PER_TOKEN;
  const pace = model.nearby && !isClaude(model.names.balanced) ? PACE.own : PACE.hosted;
  const atOnce = settings.concurrency ?? pace.atOnce;
  const step = small ? SMALL_STEP : STEP;

  const total = { calls: 0, tokens: 0, dollars: 0, minutes: 0 };
  for (const stage of methodNamed(request.method).stages(request.options)) {
    if (stage.steps === 0) continue;
    const [reads, writes] = [stage.reads, stage.writes].map((size) => size * (small ? SMALL_ANSWERS : 1)) as [
      number,
      number,
    ];
    const [calls, shared, output] = [
      stage.steps * step.calls,
      brief + step.instructions,
      writes + step.thinking,
    ];
    const tokens = {
      cacheWriteTokens: shared,
      cacheReadTokens: (calls - 1) * shared,
      inputTokens: calls * reads,
      outputTokens: stage.steps * output,
    };
    total.calls += calls;
    total.tokens += calls * (shared + reads) + tokens.outputTokens;
    total.dollars += costOfStage(stage, tokens, prices);
    const seconds =
      shared / pace.reads + Math.ceil(stage.steps / atOnce) * (reads / pace.reads + output / pace.writes);
    if (!stage.beside || atOnce === 1) total.minutes += seconds / 60;
  }
  return { ...total, dollars: Number.isNaN(total.dollars) ? undefined : total.dollars };
}

/** Not a number if one of its models has no price. */
function costOfStage({ tier, seats }: Stage, tokens: Tokens, prices: Lineup<Price | undefined>): number {
  const costs = (seats ?? [undefined]).map((seat) => {
    const price = modelFor(prices, { tier, seat });
    return price ? costOf(tokens, price) : NaN;
  });
  return costs.reduce((sum, cost) => sum + cost) / costs.length;
}
