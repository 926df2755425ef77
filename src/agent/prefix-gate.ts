import type { ModelRequest } from "../models/model";
import { hashOf } from "../text/hash";

/** An entry lives for five minutes from its last use. */
const LIFE_MS = 280_000;

interface Entry {
  /** Resolves when the request that writes it is being answered, or has failed. */
  settled: Promise<void>;
  /** Absent until then. */
  usedAt?: number;
}

/**
 * A cached prefix can be read only once the response that writes it has begun.
 * So the first request with each prefix goes alone, and its siblings follow as soon as it is being answered.
 */
export class PrefixGate {
  private readonly entries = new Map<string, Entry>();

  async pass<T>(model: string, request: ModelRequest, send: (onStart: () => void) => Promise<T>): Promise<T> {
    const { tools, schema, system, shared } = request;
    const prefix = hashOf(JSON.stringify([model, tools, schema, system, shared]));
    for (let entry; (entry = this.entries.get(prefix)) && entry.usedAt === undefined;) await entry.settled;
    const warm = this.entries.get(prefix);
    if (warm && Date.now() - (warm.usedAt ?? 0) < LIFE_MS) return send(() => (warm.usedAt = Date.now()));

    let settle = (): void => undefined;
    const entry: Entry = { settled: new Promise((resolve) => (settle = resolve)) };
    this.entries.set(prefix, entry);
    const onStart = (): void => {
      entry.usedAt = Date.now();
      settle();
    };
    try {
      const reply = await send(onStart);
      entry.usedAt ??= Date.now();
      return reply;
    } finally {
      // If it failed before it began, nothing was written, and the next in line goes first in its place.
      if (entry.usedAt === undefined) this.entries.delete(prefix);
      settle();
    }
  }
}
