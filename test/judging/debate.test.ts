import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { rig } from "../support/engine";
import type { Cue } from "../support/scripted-contest";

/** The first judge thinks little of solution A, until the given round. */
async function debate(movesInRound: number, effort = "exhaustive") {
  const marks = (label: string, { seat, round }: Cue) =>
    label === "A" && seat === 1 && round < movesInRound ? [2, 4, 4] : [4, 4, 4];
  const { explore, cues, root } = await rig({ plot: { marks } });
  const state = await explore({ effort });
  const report = readFileSync(join(root, `.specs/reports/${state.header.id}.1.md`), "utf8");
  return {
    tally: state.tallies.get("evaluation"),
    judges: cues().filter(({ part }) => part === "judge"),
    report,
  };
}

test("judges who agree at once cost no further round", async () => {
  const { tally, judges } = await debate(0);
  expect(tally?.debate).toEqual({ rounds: 0, end: "CONSENSUS" });
  expect(judges).toHaveLength(3);
});

test("judges read each other's last reports until they agree, and each round is added to the report", async () => {
  const { tally, judges, report } = await debate(2);
  expect(tally).toMatchObject({ debate: { rounds: 2, end: "CONSENSUS" }, disputes: [] });
  const { prompt } = judges.find(({ seat, round }) => seat === 2 && round === 2)!;
  expect(prompt).toMatch(
    /<your_report>[^]*In round 1, judge 2[^]*<other_report>[^]*correctness: 2\. Judge 1 on the correctness of A[^]*In round 1, judge 3/,
  );
  expect(report.match(/^## Debate Round \d/gm)).toEqual(["## Debate Round 1", "## Debate Round 2"]);
  expect(report).toContain("Solution A: 4.00/5.0");
});

test("after three rounds the disagreement stands, with what is disputed", async () => {
  const { tally, judges } = await debate(Infinity);
  expect(tally?.debate).toEqual({ rounds: 3, end: "DISAGREEMENT" });
  expect(tally?.disputes).toEqual([{ node: "A" }, { node: "A", criterion: "correctness" }]);
  expect(judges).toHaveLength(12);
});

test("at standard effort a disagreement is shown, and not debated", async () => {
  const { tally, judges } = await debate(Infinity, "standard");
  expect(tally?.debate).toBeUndefined();
  expect(tally?.disputes).toHaveLength(2);
  expect(judges).toHaveLength(3);
});

test("a round in which every judge is lost ends the debate, and does not count", async () => {
  const marks = (_: string, { seat }: Cue) => [seat + 1, 4, 4];
  const { explore } = await rig({
    plot: { marks, instead: ({ round }) => (round > 0 ? { status: 400 } : undefined) },
  });
  const { tallies } = await explore({ effort: "exhaustive" });
  expect(tallies.get("evaluation")?.debate).toEqual({ rounds: 0, end: "DISAGREEMENT" });
});
