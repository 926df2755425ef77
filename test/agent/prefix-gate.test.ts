import { setImmediate as settle } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { PrefixGate } from "../../src/agent/prefix-gate";
import type { ModelRequest } from "../../src/models/model";

function gate() {
  const prefixes = new PrefixGate();
  const sent = new Map<string, { begin: () => void; fail: () => void }>();
  const send = (shared: string, ...names: string[]) => {
    for (const own of names) {
      const call = (begin: () => void) => new Promise((_, fail) => sent.set(own, { begin, fail }));
      prefixes.pass("model", { shared, own } as ModelRequest, call).catch(() => {});
    }
  };
  const names = async () => (await settle(), [...sent.keys()].join());
  return { send, sent, names };
}

test("siblings wait until the first one's response has begun, and other requests do not", async () => {
  const { send, sent, names } = gate();
  send("source", "a", "b", "c");
  send("other source", "stranger");
  expect(await names()).toBe("a,stranger");
  sent.get("a")!.begin();
  expect(await names()).toBe("a,stranger,b,c");
});

test("if the first fails before it begins, the next goes alone in its place", async () => {
  const { send, sent, names } = gate();
  send("source", "a", "b", "c");
  sent.get("a")!.fail();
  expect(await names()).toBe("a,b");
});

test("once an entry has gone unused for five minutes, one request goes first again", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { send, sent, names } = gate();
  send("source", "a");
  sent.get("a")!.begin();
  vi.advanceTimersByTime(300_000);
  send("source", "b", "c");
  expect(await names()).toBe("a,b");
});
