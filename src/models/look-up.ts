import { setTimeout as sleep } from "node:timers/promises";
import type { Endpoint } from "./endpoint";
import { type Failure, throwIfFatal } from "./failure";
import type { ConnectOptions } from "./model";

/** How long to wait for a server's facts about its models, before going on without them. */
const TIMEOUT_MS = 15_000;
const LOADING_POLL_MS = 500;

export type LookUp = <T>(
  ask: (options: { signal: AbortSignal; timeout: number }) => Promise<T>,
) => Promise<{ found?: T; failure?: Failure }>;

/** A server's facts about its models are optional. Only what would stop every call is worth stopping for now. */
export function lookUpAt(
  endpoint: Endpoint,
  toFailure: (error: unknown) => Failure,
  { signal, onProgress }: ConnectOptions,
): LookUp {
  return async (ask) => {
    for (let waited = false; ; waited = true) {
      try {
        return { found: await ask({ signal, timeout: TIMEOUT_MS }) };
      } catch (error) {
        signal.throwIfAborted();
        const failure = toFailure(error);
        throwIfFatal(failure, endpoint);
        // To go on now would be to size the whole run for a model that is only guessed at.
        if (failure.status !== 503 || !/loading/i.test(failure.text)) return { failure };
      }
      if (!waited) onProgress(`Waiting for ${endpoint.url.host} to load its model…`);
      await sleep(LOADING_POLL_MS);
    }
  };
}
