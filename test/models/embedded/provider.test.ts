import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { z } from "zod";
import { installRuntime } from "../../../scripts/embedded-runtime.js";
import { cacheFolder } from "../../../src/models/embedded/cache";
import { connectTo, emptyFolder, failureOf } from "../fixtures";
import { startHub } from "./hub";
import { TINY_WINDOW, writeTinyModel } from "./tiny-model";

const { env } = process;
const runtime = join(cacheFolder(env), "runtime");
const connectToTiny = () => connectTo({ model: writeTinyModel(emptyFolder()), env });

const SHORT = z.toJSONSchema(z.object({ sure: z.boolean() }));
const LONG = z.toJSONSchema(z.object({ essay: z.string().min(1000) }));

test("a missing runtime is a setup error that says how to install it, before any download", async () => {
  const error = await failureOf(connectTo({ env: { XDG_CACHE_HOME: emptyFolder() } }));
  expect(error).toMatchObject({ fault: "setup", message: expect.stringContaining("embedded-runtime.js") });
});

describe("with the real runtime", () => {
  beforeEach(({ skip }) => {
    if (existsSync(runtime)) return;
    const advice = "The runtime is not installed; run `node scripts/embedded-runtime.js`.";
    if (env.CI === "true") throw new Error(advice);
    skip(advice);
  });

  test("the install script's folder is the one that is loaded, and it leaves an installed runtime alone", () => {
    expect(installRuntime()).toBe(runtime);
  });

  test("even a model that writes noise gives compact answers that fit the schema", async () => {
    const lines = Array.from({ length: 300 }, (_, n) => `if (a["${n}"] === "\\n\t") return 'é→\u0007';`);
    const mark = z.object({ score: z.literal([1, 2, 3]), line: z.int().min(7).max(40) });
    const answer = z.strictObject({
      quote: z.enum(lines),
      title: z.string().min(3).max(8),
      marks: z.array(mark).min(2).max(3),
      best: mark.nullable(),
      none: z.array(z.string().max(100_000)).max(0),
      count: z.int().positive(),
      share: z.number().nonnegative().optional(),
      verdict: z.discriminatedUnion("kind", [
        z.object({ kind: z.literal("holds"), sure: z.boolean() }),
        z.object({ kind: z.literal("fails"), lines: z.array(z.int().nonnegative()).max(1) }),
      ]),
    });
    const { send } = await connectToTiny();
    for (let round = 0; round < 5; round++) {
      const { stop, text } = await send({ schema: z.toJSONSchema(answer, { reused: "ref" }) });
      expect(stop).toBe("answer");
      expect(() => answer.parse(JSON.parse(text)), text).not.toThrow();
      expect(text).toMatch(/^\{"quote":"[^\n]+\}$/);
    }
  });

  test("a sibling reuses the prefix that was read, even when both are sent at once", async () => {
    const { send, model, connection } = await connectToTiny();
    const shared = "x".repeat(500);
    const [first, second] = await Promise.all(["A", "B"].map((own) => send({ schema: SHORT, shared, own })));

    expect(first?.tokens?.cacheReadTokens).toBe(0);
    expect(second?.tokens?.cacheReadTokens).toBeGreaterThan(shared.length);
    expect(model.info).toEqual({
      name: "tiny",
      window: TINY_WINDOW,
      maxOutput: 1024,
      tools: false,
      small: true,
    });
    expect(connection.concurrency).toBe(1);
  });

  test("an answer stops at its limit, and says that it was cut off", async () => {
    const { send } = await connectToTiny();
    const reply = await send({ schema: LONG, maxTokens: 20 });
    expect(reply).toMatchObject({ stop: "cut_off", tokens: { outputTokens: 20 } });
  });

  test("a prompt that overflows the window is refused, not cut", async () => {
    const { send } = await connectToTiny();
    expect((await failureOf(send({ shared: "x".repeat(TINY_WINDOW) }))).fault).toBe("request");
  });

  test("a call can be stopped as it writes, and the next one is none the worse", async () => {
    const { send } = await connectToTiny();
    const stop = new AbortController();
    const onStart = () => stop.abort(new Error("Stopped"));
    await expect(send({ schema: LONG }, { signal: stop.signal, onStart })).rejects.toThrow(/^Stopped$/);
    expect((await send({ schema: SHORT })).text).toMatch(/^\{"sure":(true|false)\}$/);
  });

  test("a model on the hub is downloaded once, and then runs from the cache", async () => {
    const hub = await startHub(readFileSync(writeTinyModel(emptyFolder())));
    const elsewhere = { XDG_CACHE_HOME: emptyFolder(), HF_ENDPOINT: hub.url };
    mkdirSync(cacheFolder(elsewhere));
    symlinkSync(runtime, join(cacheFolder(elsewhere), "runtime"), "junction");

    const settings = { model: "hf:ada/tiny/tiny.gguf", env: elsewhere };
    await connectTo(settings);
    const { send } = await connectTo(settings);
    expect((await send({ schema: SHORT })).stop).toBe("answer");
    expect(hub.requests.map(({ path }) => path)).toEqual(["/ada/tiny/resolve/main/tiny.gguf"]);
  });

  test("a damaged file is a setup error", async () => {
    const model = writeTinyModel(emptyFolder());
    writeFileSync(model, readFileSync(model).subarray(0, 20_000));
    expect(await failureOf(connectTo({ model, env }))).toMatchObject({
      fault: "setup",
      message: expect.stringContaining("tiny could not be loaded"),
    });
  });
});
