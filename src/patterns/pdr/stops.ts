import { sum } from "../../run/sum";
import { plural } from "../../run/words";
import { rounded } from "../arithmetic";
import { confidenceOf, type Pdr, QUESTION, rankingOf } from "./state";

export const since = ({ structure }: Pdr, start: string): number =>
  Date.parse(structure.now) - Date.parse(start);

export function timeRule(pdr: Pdr): Pdr["stopped"] {
  const { maxTimeMs = Infinity } = { ...pdr.settings, ...pdr.settings.stopConditions };
  if (since(pdr, pdr.structure.get(QUESTION).timestamp) >= maxTimeMs)
    return { rule: "maxTimeMs", why: `its ${maxTimeMs} ms were up` };
  return undefined;
}

export const mostPasses = ({ settings }: Pdr): number => settings.maxPasses ?? settings.passes.length;

export function countRule(pdr: Pdr): Pdr["stopped"] {
  if (pdr.passes.length >= mostPasses(pdr))
    return { rule: "maxPasses", why: `it had made all its ${pdr.passes.length} passes` };
  return undefined;
}

/** Results are judged only at the end of a round, so that what was deepened is always synthesized. */
export function nextRound(pdr: Pdr): Pdr["stopped"] {
  const { settings, bestBefore } = pdr;
  const { minImprovement = settings.minImprovement, confidenceThreshold = settings.confidenceThreshold } =
    settings.stopConditions ?? {};
  const ranking = rankingOf(pdr);
  const best = ranking[0]?.total;
  pdr.ahead = settings.passes.filter(({ name }) => name !== "scan" && name !== "cluster");
  if (best === undefined || pdr.ahead.length === 0 || pdr.selected?.length === 0)
    return { rule: "exhausted", why: "no subject was left to take further" };
  const confidence = rounded(sum(ranking.map(({ subject }) => confidenceOf(subject))) / ranking.length);
  if (confidence >= confidenceThreshold)
    return {
      rule: "confidenceThreshold",
      why: `the mean confidence in ${plural(ranking.length, "result")} reached ${confidence.toFixed(2)}`,
    };
  pdr.bestBefore = best;
  if (bestBefore !== undefined && rounded(best - bestBefore) < minImprovement)
    return {
      rule: "minImprovement",
      why: `another round took the best result only from ${bestBefore.toFixed(2)} to ${best.toFixed(2)}`,
    };
  return undefined;
}
