import Anthropic from "@anthropic-ai/sdk";
import type { Endpoint } from "../endpoint";
import { toModelError } from "../failure";
import type { ConnectOptions, Model, Provider } from "../model";
import { openTransport } from "../transport";
import { listModels, lookUp, type Facts } from "./facts";
import { toFailure } from "./failure";
import { tokensOf, toReply } from "./reply";
import { toParams } from "./request";

const CONCURRENCY = 12;

export function connect(endpoint: Endpoint, { signal }: ConnectOptions): Provider {
  const { clientOptions, close } = openTransport(endpoint);
  const client = new Anthropic({
    ...clientOptions,
    // The SDK adds the version itself.
    baseURL: endpoint.url.href.replace(/\/v1\/?$/, ""),
    streamIdleTimeout: endpoint.local ? null : undefined,
    openTelemetry: false,
  });
  return {
    async open(name, window) {
      const facts = await lookUp(client, endpoint, name, signal);
      return toModel(client, endpoint, { ...facts, window: window ?? facts.window });
    },
    list: () => listModels(client, endpoint, signal),
    local: endpoint.local,
    concurrency: CONCURRENCY,
    close,
  };
}

function toModel(client: Anthropic, endpoint: Endpoint, facts: Facts): Model {
  const { schemaMode, ...info } = facts;
  return {
    info,
    async send(request, { signal, onStart, onNotice }) {
      if (schemaMode === false)
        onNotice(`${info.name} has no schema mode, so answers may need more repairs.`);

      let begun: Anthropic.Message | undefined;
      const stream = client.messages.stream(toParams(request, facts), { signal });
      stream.once("streamEvent", (_event, snapshot) => {
        begun = snapshot;
        onStart();
      });
      const message = await stream.finalMessage().catch((error: unknown) => {
        signal.throwIfAborted();
        throw toModelError({ ...toFailure(error), prompt: begun && tokensOf(begun.usage) }, endpoint);
      });
      return toReply(message);
    },
  };
}
