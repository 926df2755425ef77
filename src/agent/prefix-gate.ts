import { createHash } from "node:crypto";
import type { ModelRequest } from "../models/model";

/**
 * A cached prefix can be read only once the response that writes it has begun.
 * So the first request with each prefix goes alone, and its siblings follow as soon as it is being answered.
 */
export class PrefixGate {
  private readonly written = new Map<string, Promise<void>>();

  async pass<T>(model: string, request: ModelRequest, send: (onStart: () => void) => Promise<T>): Promise<T> {
    const { tools, schema, system, shared } = request;
    const prefix = createHash("sha256")
      .update(JSON.stringify([model, tools, schema, system, shared]))
      .digest("hex");
    const leader = this.written.get(prefix);
    let open = (): void => undefined;
    if (leader) await leader;
    else this.written.set(prefix, new Promise((resolve) => (open = resolve)));
    try {
      return await send(open);
    } finally {
      open();
    }
  }
}
