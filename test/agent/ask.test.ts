import { describe, expect, test } from "vitest";
import { caveatsOf } from "../../src/views/summary";
import { rig } from "../support/engine";
import { type Asked, type Cast, FINDINGS } from "../support/scripted-model";

const isJudgeOfA1 = ({ role, title }: Asked) => role === "judge" && title === FINDINGS.remove.title;

/** An audit in which the model behaves in some way when it judges A1, and as usual otherwise. */
async function auditWhere(behave: NonNullable<Cast["instead"]>) {
  const { audit, asked } = await rig({
    instead: (request, usual) => (isJudgeOfA1(request) ? behave(request, usual) : undefined),
  });
  const progress: string[] = [];
  const state = await audit({ width: 4 }, { onProgress: (text) => progress.push(text) });
  return { state, progress, label: state.rulings.get("A1")?.label, calls: asked().filter(isJudgeOfA1) };
}

describe("a step", () => {
  test("can read the workspace before it answers", async () => {
    const { label, calls } = await auditWhere(({ turns }) =>
      turns === 0 ? { tools: [{ name: "search", input: { text: "times out" } }] } : undefined,
    );
    expect(calls[1].last).toContain("README.md:11| - The mobile app");
    expect(label).toBe("CONFIRMED");
  });

  test("that keeps reading is made to answer", async () => {
    const { label, calls } = await auditWhere(({ canUseTools }) =>
      canUseTools ? { tools: [{ name: "list_files", input: {} }] } : undefined,
    );
    expect(calls).toHaveLength(15);
    expect(label).toBe("CONFIRMED");
  });

  test("that never stops reading is lost", async () => {
    const { state, calls } = await auditWhere(() => ({ tools: [{ name: "list_files", input: {} }] }));
    expect(calls).toHaveLength(18);
    expect(caveatsOf(state)).toContainEqual(expect.stringContaining("kept reading and never answered"));
  });

  test("with a wrong shape is asked again with the fault named, three times at most", async () => {
    const { state, calls } = await auditWhere((_, usual) => ({ answer: { ...usual, holds: "surely" } }));
    expect(calls).toHaveLength(4);
    expect(calls[1].last).toContain("holds: Invalid option");
    expect(state.rulings.get("A1")?.outcome).toBe("blocked");
  });

  test("that is cut off gets more room, once", async () => {
    const { calls, state } = await auditWhere(() => ({ cutOff: '{"citations": [' }));
    expect(calls.map(({ body }) => body.max_tokens)).toEqual([8000, 16_000]);
    expect(caveatsOf(state)).toContainEqual(expect.stringContaining("cut off at 16000 tokens"));
  });

  test("that is refused is shown as refused, is not reworded, and leaves the rest to go on", async () => {
    const { state, calls } = await auditWhere(() => ({ refusal: true }));
    expect(calls).toHaveLength(1);
    expect(caveatsOf(state)).toContainEqual(
      expect.stringContaining("A1/judge/1 was lost: the model refused"),
    );
    expect(state.rulings.get("B1")?.label).toBe("CONFIRMED");
  });
});

test("an answer that is usable is kept when the request to repair it is turned down", async () => {
  const { audit } = await rig({
    instead: ({ role, turns }, usual) =>
      role === "reader"
        ? turns > 0
          ? { status: 400 }
          : { text: JSON.stringify(usual).replace("import {", "invented {") }
        : undefined,
  });
  expect((await audit({ width: 1 })).rulings.get("A1")?.label).toBe("CONFIRMED");
});

describe("a call", () => {
  const now = { "retry-after": "0" };

  test("that meets a rate limit or an overload waits, visibly, and is not charged for it", async () => {
    const faults = [429, 529];
    const { state, label, progress } = await auditWhere(() =>
      faults.length > 0 ? { status: faults.shift()!, headers: now } : undefined,
    );
    expect(label).toBe("CONFIRMED");
    expect(progress.filter((text) => text.includes("Trying again"))).toHaveLength(2);
    expect([...state.calls.values()].filter(({ error }) => error).map(({ usage }) => usage.costUsd)).toEqual([
      0, 0,
    ]);
  });

  test("that never gets through ends the run, resumably", async () => {
    const { state, calls } = await auditWhere(() => ({ status: 500, headers: now }));
    expect(calls).toHaveLength(7);
    expect(state.end).toMatchObject({
      status: "FAILED",
      failure: { reason: "unavailable", retry_possible: true },
    });
  });

  test("that meets a revoked key stops the run at once, not once for each queued step", async () => {
    const { audit, asked } = await rig({
      instead: ({ role }) => (role === "author" ? { status: 401 } : undefined),
    });
    const { end } = await audit({ effort: "standard" });
    expect(end).toMatchObject({ status: "FAILED", failure: { reason: "setup" }, headline: "failed" });
    expect(asked().filter(({ role }) => role === "author")).toHaveLength(1);
  });
});

test("sibling steps send the same bytes up to the cache breakpoint", async () => {
  const { audit, asked } = await rig();
  await audit();
  for (const role of ["author", "judge"]) {
    const siblings = asked().filter((request) => request.role === role);
    const prefixes = siblings.map(({ body }) =>
      JSON.stringify([body.tools, body.output_config, body.system, body.messages[0].content[0]]),
    );
    expect(siblings.length).toBeGreaterThan(2);
    expect(new Set(prefixes).size).toBe(1);
    expect(siblings[0].body.messages[0].content[0]).toMatchObject({
      cache_control: {},
      text: expect.stringContaining("21|   cart.lines.splice"),
    });
  }
});
