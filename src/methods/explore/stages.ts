import type { Stage } from "../stage";
import type { settingsOf } from "./settings";

/** One cycle, with the sizes of the recorded example. A debate is taken to last one round. */
export function stagesOf({
  explorers,
  tier,
  brevity,
  debate,
  rubric,
}: ReturnType<typeof settingsOf>): Stage[] {
  const [proposals, solution] = brevity === "brief" ? [1800, 2200] : [2500, 3300];
  const seats = [1, 2, 3];
  const vote = { tier, seats, steps: 3, reads: 3 * solution, writes: 2400 };
  const test = { tier, steps: 1, reads: 0, writes: 1500, beside: true };
  return [
    { tier: explorers, steps: 3, reads: 0, writes: proposals },
    test,
    { tier, seats, steps: 3, reads: 3 * proposals, writes: 3900 },
    { tier, steps: 3, reads: 700, writes: solution },
    ...(rubric === undefined ? [test] : []),
    vote,
    ...(debate ? [{ ...vote, reads: vote.reads + 3 * vote.writes }] : []),
    { tier, steps: 1, reads: vote.reads + 3 * vote.writes, writes: solution },
    { tier, seats: [1], steps: 1, reads: 2 * solution, writes: 1700 },
  ];
}
