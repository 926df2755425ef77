// A tool call over stdio, as the official client sees it: at thought 100, at thought 10,000, and at the reference server.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { load, median } from "./measure";
import type { Row } from "./rows";

const REFERENCE = "node_modules/@modelcontextprotocol/server-sequential-thinking/dist/index.js";
const [SHORT, LONG] = [100, 10_000];
const ROUNDS = 5;
/** Each round times this many calls of each kind, around thought 100 for the short session. */
const SAMPLES = 100;
/** Long enough for a server to let go of its lock, as it does between the calls of a real agent. */
const PAUSE_MS = 40;
const THOUGHT =
  "The total is rounded before the coupon is applied, so two orders can differ by a cent. ".repeat(3);

async function connect(args: string[], env: Record<string, string>) {
  const client = new Client({ name: "bench", version: "1.0.0" });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env, stderr: "ignore" }));
  await client.listTools();
  return client;
}

/** Gives the milliseconds that each next thought takes. */
async function sequence(client: Client, length: number, sessionId?: string) {
  let thoughtNumber = 0;
  const next = async () => {
    const step = { thoughtNumber: ++thoughtNumber, totalThoughts: LONG, nextThoughtNeeded: true };
    const call = { name: "sequentialthinking", arguments: { thought: THOUGHT, ...step, sessionId } };
    const began = performance.now();
    const { structuredContent } = await client.callTool(call);
    const took = performance.now() - began;
    if ((structuredContent as { thoughtHistoryLength: number }).thoughtHistoryLength !== thoughtNumber)
      throw new Error(`Thought ${thoughtNumber} was not kept.`);
    return took;
  };
  while (thoughtNumber < length) await next();
  return next;
}

export async function thoughts(): Promise<Row[]> {
  const root = mkdtempSync(join(tmpdir(), "coppice-bench-"));
  const serve = () => connect([resolve("dist/cli.js"), "mcp", "--workspace", root], {});
  // The short sessions have a process of their own, whose heap the long one does not weigh on.
  const clients = await Promise.all([
    serve(),
    serve(),
    connect([REFERENCE], { DISABLE_THOUGHT_LOGGING: "true" }),
  ]);
  try {
    const [forShort, forLong, forReference] = clients;
    // It is as warm as the others: a cold one would be slow at thought 100, which would flatter the ratio.
    for (let count = 0; count < LONG / SHORT; count++) await sequence(forShort, SHORT, `warm-up ${count}`);
    const [long, reference] = [await sequence(forLong, LONG), await sequence(forReference, LONG)];
    const rows: Row[] = [];
    for (const [pace, pause] of [
      ["back to back", 0],
      ["after a pause", PAUSE_MS],
    ] as const) {
      const rounds: number[][] = [];
      for (let round = 0; round < ROUNDS; round++) {
        const kinds = [await sequence(forShort, SHORT - SAMPLES / 2, `${pace} ${round}`), long, reference];
        const times = kinds.map((): number[] => []);
        for (let sample = 0; sample < SAMPLES; sample++) {
          if (pause > 0) await sleep(pause);
          // They take turns to go first.
          for (const offset of kinds.keys()) {
            const kind = (sample + offset) % kinds.length;
            times[kind].push(await kinds[kind]());
          }
        }
        rounds.push(times.map(median));
      }
      const row = (beside: string, kind: number, goal: number): Row => {
        const ratios = rounds.map((medians) => medians[1] / medians[kind]);
        const [ours, theirs] = [1, kind].map((each) =>
          median(rounds.map((medians) => medians[each])).toFixed(2),
        );
        return {
          what: `a tool call at thought 10,000, ${pace}, over ${beside}`,
          measured: `median ${median(ratios).toFixed(2)}×, worst ${Math.max(...ratios).toFixed(2)}× (${ours} and ${theirs} ms; ${load()})`,
          goal: `≤ ${goal}×`,
          met: ratios.map((ratio) => ratio <= goal),
        };
      };
      rows.push(row("one at thought 100", 0, 1.5), row("the reference server's", 2, 2));
    }
    return rows;
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    rmSync(root, { recursive: true, force: true });
  }
}
