import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Options } from "../../../src/run/events";
import type { RunState } from "../../../src/run/state";
import { rig, unwatched } from "../../support/engine";
import { type Cast, FINDINGS } from "../../support/scripted-model";
import { write } from "../../support/workspace";

type Rig = Awaited<ReturnType<typeof rig>>;
interface Case {
  cast?: Cast;
  /** The options of an audit, or the way to the ending. */
  go?: Options | ((rig: Rig) => Promise<RunState>);
}

const doubting = (fit: string): Cast => ({
  instead: ({ role }, usual) =>
    role === "reader" ? { answer: { ...usual, fit, question: "What is this?" } } : undefined,
});
const standard = { effort: "standard" };
const ORDER = { command: "audit" as const, target: { path: "src/cart.ts", ranges: [] }, options: {} };

test.each<[string, string | undefined, Case]>([
  ["CONVERGED", undefined, { go: standard }],
  [
    "INCOMPLETE",
    undefined,
    {
      go: standard,
      cast: { idea: (framing) => (framing === "C" ? { ...FINDINGS.nit, holds: "cannot_tell" } : undefined) },
    },
  ],
  ["WIDTH_CAP_REACHED", undefined, { go: { width: 3, depth: 1 } }],
  ["DEPTH_CAP_REACHED", undefined, { go: { depth: 1 } }],
  ["ROUNDS_EXHAUSTED", undefined, {}],
  ["BUDGET_REACHED", "budget", { go: { budget: 0.1, width: 12 } }],
  [
    "FAILED",
    "no_usable_answer",
    { cast: { instead: ({ role }) => (role === "judge" ? { refusal: true } : undefined) } },
  ],
  [
    "STOPPED",
    "stopped",
    {
      go: ({ audit }) => {
        const stop = new AbortController();
        return audit({}, { signal: stop.signal, onEvent: ({ type }) => type === "ruling" && stop.abort() });
      },
    },
  ],
  [
    "WAITING",
    "terms",
    {
      cast: { terms: [{ term: "basket" }] },
      go: ({ root, settings, audit }) => {
        write(root, { "terms.md": "**Cart**: what a customer means to buy." });
        settings.attended = true;
        return audit({ glossary: "terms.md" });
      },
    },
  ],
  ["EARLY_STOP", "root_unparseable", { cast: doubting("wrong_kind") }],
  ["EARLY_STOP", "root_underspecified", { cast: doubting("too_vague") }],
  [
    "EARLY_STOP",
    "language_mismatch",
    { go: async ({ audit, resume }) => resume((await audit({ width: 1 })).header.id, { lang: "de" }) },
  ],
  [
    "EARLY_STOP",
    "tool_blocked",
    {
      go: async ({ engine, root, settings }) => {
        const plan = await engine.plan({ root }, ORDER, settings);
        rmSync(join(root, "src/cart.ts"));
        return engine.start(plan, unwatched());
      },
    },
  ],
])("a run can end %s (%s)", async (status, reason, { cast, go = {} }) => {
  const made = await rig(cast);
  const { end } = await (typeof go === "function" ? go(made) : made.audit(go));
  expect([end?.status, end?.failure?.reason]).toEqual([status, reason]);
  expect(JSON.stringify(end)).not.toContain(made.root);
});
