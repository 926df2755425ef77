import type { Tier } from "../../models/model";
import type { Stage } from "../stage";
import type { Rules } from "./task";

const CARD = 800;

export function testStage(tier: Tier): Stage {
  return { tier, steps: 1, reads: 0, writes: 1500 };
}

/** `size` is that of each candidate. A debate is taken to last one round. */
export function panelStages(
  tier: Tier,
  judges: 1 | 3,
  candidates: number,
  size: number,
  debate = false,
): Stage[] {
  const seats = [1, 2, 3].slice(0, judges);
  const alone = { tier, seats, steps: judges, reads: candidates * size, writes: candidates * CARD };
  return debate ? [alone, { ...alone, reads: alone.reads + judges * alone.writes }] : [alone];
}

/** One cycle, from the solutions to the final check. */
export function contestStages({ tier, brevity, debate, rubric }: Rules, candidates: number): Stage[] {
  const solution = brevity === "brief" ? 2200 : 3300;
  return [
    { tier, steps: candidates, reads: 700, writes: solution },
    ...(rubric === undefined ? [{ ...testStage(tier), beside: true }] : []),
    ...panelStages(tier, 3, candidates, solution, debate),
    { tier, steps: 1, reads: candidates * (solution + 3 * CARD), writes: solution },
    ...panelStages(tier, 1, 2, solution),
  ];
}
