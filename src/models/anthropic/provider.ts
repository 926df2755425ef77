import Anthropic from "@anthropic-ai/sdk";
import type { Endpoint } from "../endpoint";
import { toModelError } from "../failure";
import type { Connection, ConnectOptions, Model, Tier } from "../model";
import { openTransport } from "../transport";
import { lookUp, type Facts } from "./facts";
import { toFailure } from "./failure";
import { tokensSoFar, toReply } from "./reply";
import { toParams } from "./request";

const CONCURRENCY = 12;

export async function connect(
  endpoint: Endpoint,
  names: Record<Tier, string>,
  { signal }: ConnectOptions,
): Promise<Connection> {
  const { clientOptions, close } = openTransport(endpoint);
  const client = new Anthropic({
    ...clientOptions,
    // The SDK adds the version itself.
    baseURL: endpoint.url.href.replace(/\/v1\/?$/, ""),
    streamIdleTimeout: endpoint.local ? null : undefined,
    openTelemetry: false,
  });
  const open = async (name: string): Promise<Model> =>
    toModel(client, endpoint, await lookUp(client, endpoint, name, signal));

  const [deep, balanced, fast] = await Promise.all([
    open(names.deep),
    open(names.balanced),
    open(names.fast),
  ]);
  return { models: { deep, balanced, fast }, local: endpoint.local, concurrency: CONCURRENCY, close };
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
        // The SDK goes on filling this object in.
        begun = snapshot;
        onStart();
      });
      const message = await stream.finalMessage().catch((error: unknown) => {
        signal.throwIfAborted();
        throw toModelError({ ...toFailure(error), tokens: begun && tokensSoFar(begun) }, endpoint);
      });
      return toReply(message);
    },
  };
}
