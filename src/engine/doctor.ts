import * as z from "zod";
import { usageOf, worstCase } from "../agent/meter";
import { jsonSchemaOf, readAnswer } from "../agent/shape";
import type { ModelChoice } from "../models/connect";
import { ModelError } from "../models/error";
import { inUse, TIERS } from "../models/lineup";
import type { Connection, ConnectOptions, ModelInfo, ModelRequest } from "../models/model";
import type { Usage } from "../run/records";
import { connect, SetupError } from "./model-choice";

const Ready = z.object({ ready: z.enum(["yes"]) });

const TINY: ModelRequest = {
  tools: [],
  schema: jsonSchemaOf(Ready),
  system: "This is a check of the connection. Your answer is one JSON object.",
  shared: "",
  own: 'Answer {"ready": "yes"}.',
  turns: [],
  mustAnswer: false,
  maxTokens: 1024,
};

export interface Checkup {
  models: (ModelInfo & { roles: string[] })[];
  /** The one call that was made. */
  call: { model: string; seconds: number; usage: Usage };
  /** What will work less well than it could, each with the way to mend it. */
  warnings: string[];
}

/**
 * Looks up every model, and makes one tiny call: to one that its server does not list, or else to the cheapest.
 * Throws a `SetupError` that says what to mend.
 */
export async function checkUp(choice: ModelChoice, options: ConnectOptions): Promise<Checkup> {
  const connection = await connect(choice, TIERS, options);
  const { models } = connection;
  const tried = inUse(models, TIERS).find(({ info }) => info.unsure?.exists) ?? models.fast;
  const warnings = new Set(warningsOn(connection));
  const began = Date.now();
  try {
    const reply = await tried.send(TINY, {
      ...options,
      onStart: () => undefined,
      onNotice: (text) => warnings.add(text),
    });
    if ("faults" in readAnswer(reply.text, Ready))
      warnings.add(
        `${tried.info.name} did not answer in the JSON that it was asked for. Expect lost steps, or try a stronger model.`,
      );
    const usage = usageOf(tried.info, reply.tokens, worstCase(tried.info, TINY));
    return {
      models: rolesIn(connection),
      call: { model: tried.info.name, seconds: (Date.now() - began) / 1000, usage },
      warnings: [...warnings],
    };
  } catch (error) {
    throw error instanceof ModelError ? new SetupError(error.message) : error;
  } finally {
    await connection.close();
  }
}

function rolesIn({ models }: Connection): Checkup["models"] {
  return inUse(models, TIERS).map((model) => ({
    ...model.info,
    roles: [
      ...TIERS.filter((tier) => models[tier] === model),
      ...(models.judges.includes(model) ? ["judges"] : []),
    ],
  }));
}

function* warningsOn({ models, local }: Connection): Iterable<string> {
  for (const { info } of inUse(models, TIERS)) {
    if (info.small) yield `${info.name} is a small model: its verdicts deserve little trust.`;
    if (!info.price && !local)
      yield `${info.name} has no known price, so runs are capped by calls. Set its price to cap them in dollars.`;
  }
}
