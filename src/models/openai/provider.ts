import type OpenAI from "openai";
import type { Endpoint } from "../endpoint";
import { lacksModel, toModelError, unknownModel } from "../failure";
import type { ConnectOptions, Model, ModelRequest, Provider, Reply, SendOptions } from "../model";
import { openTransport } from "../transport";
import { createClient, toFailure } from "./client";
import { type Facts, factsOf, listModels } from "./facts";
import { blame, type Feature } from "./features";
import { readReply } from "./reply";
import { toParams } from "./request";

const CONCURRENCY = { local: 2, hosted: 12 };

export function connect(endpoint: Endpoint, { signal }: ConnectOptions): Provider {
  const transport = openTransport(endpoint);
  const client = createClient(endpoint, transport);
  let listing: ReturnType<typeof listModels> | undefined;
  const listed = (): ReturnType<typeof listModels> => (listing ??= listModels(client, endpoint, signal));
  return {
    open: async (id, window) => toModel(client, endpoint, factsOf(await listed(), endpoint, id, window)),
    list: async () => (await listed()).map(({ id }) => ({ name: id })),
    local: endpoint.local,
    concurrency: CONCURRENCY[endpoint.local ? "local" : "hosted"],
    close: transport.close,
  };
}

function toModel(client: OpenAI, endpoint: Endpoint, facts: Facts): Model {
  const lacking = new Set<Feature>();

  /** A rejected request costs nothing, so sending it again without a feature is still one attempt. */
  async function attempt(request: ModelRequest, options: SendOptions, without: Set<Feature>): Promise<Reply> {
    const { signal, onStart } = options;
    const params = toParams(request, facts, without);
    try {
      const stream = await client.chat.completions.create(params, { signal });
      // Only now is it clear that the features were the trouble.
      for (const feature of without) lacking.add(feature);
      return await readReply(stream, onStart);
    } catch (error) {
      signal.throwIfAborted();
      const failure = toFailure(error);
      const feature = blame(failure, params);
      if (feature) return attempt(request, options, new Set([...without, feature]));
      if (lacksModel(failure) && facts.alternatives.length > 0) {
        throw unknownModel(facts.info.name, facts.alternatives, endpoint);
      }
      throw toModelError(failure, endpoint);
    }
  }

  return {
    get info() {
      return { ...facts.info, tools: facts.info.tools && !lacking.has("tools") };
    },
    async send(request, options) {
      const reply = await attempt(request, options, new Set(lacking));
      for (const notice of notices(facts, lacking, reply)) options.onNotice(notice);
      return reply;
    },
  };
}

function* notices({ info, windowIsAssumed }: Facts, lacking: Set<Feature>, reply: Reply): Iterable<string> {
  if (lacking.has("tools"))
    yield `${info.name} cannot use tools here, so it saw only the code that it was sent.`;
  if (lacking.has("response_format"))
    yield "The server has no schema mode, so answers may need more repairs.";
  if (!reply.tokens) yield "The server does not report the tokens that it uses.";
  if (windowIsAssumed) {
    yield `The server does not report its window, so ${info.window} tokens were assumed. With less, it may drop part of a prompt: set the window.`;
  }
}
