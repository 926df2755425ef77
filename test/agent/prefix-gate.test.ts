import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import { PrefixGate } from "../../src/agent/prefix-gate";
import type { ModelRequest } from "../../src/models/model";

test("siblings wait until the first one's response has begun, and other requests do not", async () => {
  const gate = new PrefixGate();
  const begin = new Map<string, () => void>();
  const send = (shared: string, own: string) =>
    void gate.pass(
      "model",
      { shared, own } as ModelRequest,
      (onStart) => new Promise(() => begin.set(own, onStart)),
    );
  send("source", "first");
  send("source", "second");
  send("other source", "stranger");
  await settle();
  expect([...begin.keys()]).toEqual(["first", "stranger"]);

  begin.get("first")!();
  await settle();
  expect([...begin.keys()]).toContain("second");
});
