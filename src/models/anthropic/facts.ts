import type Anthropic from "@anthropic-ai/sdk";
import type { Endpoint } from "../endpoint";
import { throwIfFatal, unknownModel } from "../failure";
import type { ModelInfo, Offer } from "../model";
import { listingAt } from "../prices";
import { LOOKUP_TIMEOUT_MS } from "../transport";
import { toFailure } from "./failure";
import type { Target } from "./request";

const DEFAULT_WINDOW = 200_000;
const DEFAULT_MAX_OUTPUT = 16_000;

export type Facts = ModelInfo & Target;

/** A compatible server may leave out any field, however deep. */
type Reported = Partial<Omit<Anthropic.ModelInfo, "capabilities">> & {
  capabilities?: Partial<Anthropic.ModelCapabilities> | null;
};

export async function lookUp(
  client: Anthropic,
  endpoint: Endpoint,
  name: string,
  signal: AbortSignal,
): Promise<Facts> {
  const options = { signal, timeout: LOOKUP_TIMEOUT_MS };
  let reported: Reported | undefined;
  let gone: boolean;
  try {
    reported = await client.models.retrieve(name, {}, options);
    gone = reported.lifecycle === "retired";
  } catch (error) {
    const failure = toFailure(error);
    throwIfFatal(failure, endpoint);
    gone = failure.status === 404;
  }
  // A 404 may also mean that the server has no such endpoint. Only its list can tell.
  const current = gone ? (await listModels(client, endpoint, signal)).map((offer) => offer.name) : [];
  signal.throwIfAborted();
  if (current.length > 0 && !current.includes(name)) throw unknownModel(name, current, endpoint);

  const { price, pricedUpTo } = listingAt("anthropic", endpoint, name);
  return {
    name,
    window: Math.min(reported?.max_input_tokens ?? DEFAULT_WINDOW, pricedUpTo),
    maxOutput: reported?.max_tokens ?? DEFAULT_MAX_OUTPUT,
    tools: true,
    small: false,
    price,
    schemaMode: reported?.capabilities?.structured_outputs?.supported,
  };
}

export async function listModels(
  client: Anthropic,
  endpoint: Endpoint,
  signal: AbortSignal,
): Promise<Offer[]> {
  try {
    const { data } = await client.models.list({ limit: 1000 }, { signal, timeout: LOOKUP_TIMEOUT_MS });
    return data
      .filter(({ lifecycle }) => lifecycle !== "retired")
      .map(({ id, display_name }) => ({ name: id, detail: display_name }));
  } catch (error) {
    throwIfFatal(toFailure(error), endpoint);
    return [];
  }
}
