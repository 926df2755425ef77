import { expect, test } from "vitest";
import type { Order } from "../../src/engine/engine";
import { Journal, MAX_NODES } from "../../src/engine/journal";
import { RunFollower } from "../../src/engine/library";
import type { Node } from "../../src/run/records";
import { rig } from "../support/engine";
import { workspace } from "../support/workspace";

const CART = { path: "src/cart.ts", ranges: [] };

test.each(["compete", "judge", "execute", "think"] as const)(
  "%s keeps a long task in Chinese intact under a sound name, and refuses one past the limit",
  async (command) => {
    const { start, root, server } = await rig();
    const text = `让购物车/"重启"后仍在${"。请说明".repeat(5000)}`;
    const order = { command, text, target: CART, options: { effort: "quick" } };
    await expect(start({ ...order, text: text.repeat(10) })).rejects.toThrow("limit of 200,000 characters");
    expect(server.requests).toEqual([]);

    const { header, end } = await start(order);
    expect(end?.status).toBe("DONE");
    expect(header.id).toMatch(/^[\p{L}\d-]{12,60}$/u);
    expect(new RunFollower(root, header.id).state.request.text).toBe(text);
    expect(JSON.stringify(server.requests.at(-1))).toContain(JSON.stringify(text).slice(1, -1));
  },
);

test("a target that would come to more than 100,000 nodes is refused, but not a shard of it", async () => {
  const files = Array.from({ length: 130 }, (_, n) => [`src/f${n}.ts`, `export const a = ${n};\n`]);
  const { engine, root, settings } = await rig({}, workspace(Object.fromEntries(files)));
  const plan = (shard = {}) => {
    const options = { effort: "exhaustive", minFrameworks: 120, ...shard };
    return engine.plan(
      { root },
      { command: "audit", target: { path: "src", ranges: [] }, options },
      settings,
    );
  };
  await expect(plan()).rejects.toThrow(/the limit in a run is 100,000.*such as 1\/3/);
  await expect(plan({ shard: "1/3" })).resolves.toBeDefined();
});

test("a run that reaches 100,000 nodes all the same ends there, and says so", async () => {
  const { audit, root } = await rig();
  const { header } = await audit({ maxCalls: 1 });
  const node = (id: number, title = ""): Node => ({
    type: "node",
    id: `B${id}`,
    kind: "finding",
    title,
    fields: {},
    citations: [],
  });
  const journal = new Journal(root, { header, events: [], end: 0 }, () => undefined);
  for (let id = 1; id < MAX_NODES; id++) journal.state.nodes.set(`B${id}`, node(id));
  journal.put(node(MAX_NODES));
  journal.put(node(1, "Mended"));
  expect(() => journal.put(node(0))).toThrow("the limit of 100,000 nodes");
  expect(journal.state.nodes.size).toBe(100_000);
  journal.close({ discardDrafts: true });
});

test.each<[Order["command"], Order["options"], boolean]>([
  ["audit", {}, true],
  ["chain", {}, true],
  ["chain", { stages: "brainstorm,design" }, false],
  ["explore", {}, false],
  ["judge", {}, false],
])("whether %s with %j gives a severity is known before it starts: %s", async (command, options, gives) => {
  const { engine, root, settings } = await rig();
  const order = { command, text: "Carts", target: CART, options, needsSeverity: true };
  const plan = expect(engine.plan({ root }, order, settings));
  await (gives ? plan.resolves.toBeDefined() : plan.rejects.toThrow("--fail-on can say nothing"));
});
