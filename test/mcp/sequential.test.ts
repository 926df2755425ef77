import fc from "fast-check";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PROJECT, workspace } from "../support/workspace";
import { connect, connectTo, eventsIn, journalsIn } from "./client";

const TOOL = "sequentialthinking";
const REFERENCE = join(
  PROJECT,
  "node_modules/@modelcontextprotocol/server-sequential-thinking/dist/index.js",
);

const step = (thoughtNumber: number, more = {}) => ({
  thought: `Step ${thoughtNumber}`,
  thoughtNumber,
  totalThoughts: 3,
  nextThoughtNeeded: true,
  ...more,
});

async function expectSameAnswers(calls: Record<string, unknown>[]) {
  const servers = await Promise.all([connect(), connectTo([REFERENCE], workspace())]);
  for (const call of calls) {
    const [ours, theirs] = await Promise.all(servers.map(({ send }) => send(TOOL, call)));
    expect(!!ours.isError, JSON.stringify(call)).toBe(!!theirs.isError);
    expect(ours.structuredContent, JSON.stringify(call)).toEqual(theirs.structuredContent);
    if (!ours.isError) expect(JSON.parse(ours.text)).toEqual(JSON.parse(theirs.text));
  }
  return servers;
}

test("revisions, branches, a total that is passed and wrong calls get the reference server's answers", async () => {
  const servers = await expectSameAnswers([
    step(1),
    step(2, { isRevision: true, revisesThought: 1 }),
    step(3, { branchFromThought: 1, branchId: "other" }),
    step(4, { branchId: "no origin" }),
    step(0),
    step(5, { nextThoughtNeeded: "perhaps" }),
    { thought: "No numbers" },
    step(5, { thought: "", needsMoreThoughts: true }),
    step(6, { thoughtNumber: "6", nextThoughtNeeded: "false" }),
  ]);
  const [ours, theirs] = servers.map(({ tools }) => tools.find(({ name }) => name === TOOL)!.inputSchema);
  expect(ours.required?.toSorted()).toEqual(theirs.required?.toSorted());
  expect(Object.keys(ours.properties!).sort()).toEqual(
    [...Object.keys(theirs.properties!), "sessionId"].sort(),
  );
  expect(ours.properties).toMatchObject({ thoughtNumber: { type: "integer", minimum: 1 } });
});

test.for([1, 2, 3])("a random sequence gets the reference server's answers (seed %i)", async (seed) => {
  const whole = fc.integer({ min: 1, max: 12 });
  const number = fc.oneof(
    { arbitrary: whole, weight: 30 },
    { arbitrary: whole.map(String), weight: 10 },
    { arbitrary: fc.constantFrom(0, -1, 1.5, "", "three"), weight: 1 },
  );
  const flag = fc.constantFrom(true, false, "true", "false", "False");
  const call = fc.record(
    {
      thought: fc.string({ unit: "grapheme" }),
      thoughtNumber: number,
      totalThoughts: number,
      nextThoughtNeeded: flag,
      isRevision: flag,
      revisesThought: number,
      branchFromThought: number,
      branchId: fc.constantFrom("a", "b", "", "7", "2", "other way", "ветка"),
      needsMoreThoughts: flag,
    },
    { requiredKeys: ["thought", "thoughtNumber", "totalThoughts", "nextThoughtNeeded"] },
  );
  await expectSameAnswers(fc.sample(call, { seed, numRuns: 200 }));
});

test("keys may be spelt with underscores", async () => {
  const { call } = await connect();
  const given = { thought: "One", thought_number: "3", total_thoughts: "2", next_thought_needed: "false" };
  expect(await call(TOOL, given)).toEqual({
    thoughtNumber: 3,
    totalThoughts: 3,
    nextThoughtNeeded: false,
    branches: [],
    thoughtHistoryLength: 1,
  });
});

test("after a restart it starts afresh, unless it is given a sessionId", async () => {
  const root = workspace();
  const before = await connect(root);
  for (const more of [{}, { sessionId: "kept" }]) await before.call(TOOL, step(1, more));
  await before.client.close();
  const { call } = await connect(root);
  expect(await call(TOOL, step(2))).toMatchObject({ thoughtHistoryLength: 1 });
  expect(await call(TOOL, step(2, { sessionId: "kept" }))).toMatchObject({ thoughtHistoryLength: 2 });
  expect(journalsIn(root)).toHaveLength(3);
});

test("calls that are sent together are taken in order, and each adds only its own move to the journal", async () => {
  const root = workspace();
  const { call } = await connect(root);
  const numbers = Array.from({ length: 50 }, (_, index) => index + 1);
  const replies = await Promise.all(numbers.map((number) => call(TOOL, step(number))));
  expect(replies.map((reply) => reply.thoughtHistoryLength)).toEqual(numbers);
  const events = eventsIn(journalsIn(root)[0]).filter(({ type }) => type !== "digest");
  expect(events.map(({ type }) => type)).toEqual(["started", "patterned", ...numbers.map(() => "moved")]);
  expect(events.slice(2).map(({ thoughts }) => thoughts.length)).toEqual(numbers.map(() => 1));
});
