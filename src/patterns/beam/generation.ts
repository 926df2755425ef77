// How a beam passes from one generation to the next. A path goes by the id of its last thought.
import type { Thought } from "../../run/thoughts";
import { twoPlaces } from "../../run/words";
import type { Beam } from "./index";
import type { Need } from "../pattern";
import { byPromise, conclusionOf, isAlive, pruneUnder, rootOf, scoreOf, thoughtsOf } from "../search";
import { conclusion, expansion, valuation, valuing } from "../search/needs";

/** The one reason for pruning that says nothing against the path itself. */
const CROWDED_OUT = "better paths filled the beam";
/** Keeps 0.7 − 0.6 from falling short of 0.1. */
const ROUNDING = 1e-9;

/** The best first. */
export const withStatus = (beam: Beam, status: string): Thought[] =>
  thoughtsOf(beam)
    .filter((each) => each.status === status)
    .sort(byPromise);

/** All that has been written in the open generation. */
export const candidatesOf = (beam: Beam): Thought[] =>
  thoughtsOf(beam).filter(({ metadata }) => metadata.generation === beam.generation + 1);

export function bestOf(beam: Beam): Thought {
  const explored = withStatus(beam, "explored").filter(({ parentId }) => parentId);
  return (
    conclusionOf(beam) ??
    withStatus(beam, "completed")[0] ??
    withStatus(beam, "active")[0] ??
    explored[0] ??
    rootOf(beam)
  );
}

/** The path that remains has the higher of the two scores. */
export function fold({ structure }: Beam, id: string, into: string): void {
  const { score } = structure.update(id, { status: "merged", metadata: { mergedInto: into } });
  if (score !== undefined && score > (structure.get(into).score ?? -1)) structure.update(into, { score });
  structure.link({ from: id, to: into, relation: "merges-into", weight: 1 });
}

/** Keeps the best paths, and sees whether they have converged. A path that nobody extended competes again. */
export function close(beam: Beam, favoured?: string): void {
  const { beamWidth, minScoreImprovement, consensusThreshold } = beam.settings;
  const candidates = candidatesOf(beam);
  if (candidates.length === 0) return;
  const ranked = withStatus(beam, "active").sort(
    (a, b) => Number(b.id === favoured) - Number(a.id === favoured),
  );
  for (const { id } of ranked.slice(beamWidth)) pruneUnder(beam, id, CROWDED_OUT);

  const [leader] = candidates.filter(isAlive).sort(byPromise);
  const sources = (thoughts: Thought[]): number => new Set(thoughts.map(({ parentId }) => parentId)).size;
  const agreeing = sources(
    candidates.filter((each) => leader && (each === leader || each.metadata.mergedInto === leader.id)),
  );
  const gain = (leader?.score ?? NaN) - (beam.bestScore ?? NaN);
  beam.generation++;
  beam.bestScore = leader?.score;
  beam.consensus = agreeing > 1 ? agreeing / sources(candidates) : 0;
  beam.converged = undefined;
  if (minScoreImprovement !== undefined && gain + ROUNDING < minScoreImprovement)
    beam.converged = `the best score changed by only ${twoPlaces(gain)}`;
  if (agreeing > 1 && beam.consensus >= consensusThreshold)
    beam.converged = `${agreeing} of ${sources(candidates)} paths reached the same thought`;
}

/** When the beam has died, the best path that was only crowded out takes its place. */
export function revive(beam: Beam): void {
  const { structure } = beam;
  const living = thoughtsOf(beam).some(({ status }) => status === "active" || status === "completed");
  if (living || candidatesOf(beam).length > 0) return;
  const spare = withStatus(beam, "pruned").find(
    ({ metadata, score, parentId = "" }) =>
      metadata.pruneReason === CROWDED_OUT && score !== 0 && isAlive(structure.get(parentId)),
  );
  if (!spare) return;
  structure.update(spare.id, { status: "active", metadata: { pruneReason: undefined, revived: true } });
  beam.converged = beam.bestScore = undefined;
}

export function needsOf(beam: Beam): Need[] {
  if (conclusionOf(beam)) return [];
  const { generation, limit, converged, settings } = beam;
  const active = withStatus(beam, "active");
  const candidates = candidatesOf(beam);
  const [completed] = withStatus(beam, "completed");
  const beaten = completed && active.every((each) => scoreOf(each) <= (completed.score ?? 1));
  const end = converged ?? (generation >= limit ? `generation ${generation} was the last` : undefined);
  const waiting = end ? [] : active.filter((each) => !candidates.includes(each)).slice(0, settings.beamWidth);
  if (candidates.length === 0 && (beaten || waiting.length === 0))
    return completed ? [] : [conclusion(beam, bestOf(beam).id, end ?? "every path has died")];
  if (waiting.length > 0)
    return waiting.map(({ id }) =>
      expansion(
        beam,
        id,
        `extend ${id}: in the beam for generation ${generation + 1}`,
        generation + 1 === limit,
      ),
    );

  const rivals = candidates.filter(isAlive);
  const unscored = rivals.filter(({ score }) => score === undefined);
  // A driver has them all marked side by side, whatever scores their authors gave them.
  const request: Need["request"] = () => valuing(beam, rivals, [{ action: "continue", parameters: {} }]);
  if (unscored.length === 0)
    return [
      {
        action: "continue",
        suggestion: `continue with generationLimit ${limit}: closes generation ${generation + 1}`,
        ...(rivals.length <= settings.beamWidth && {
          how: `first branch off any more rivals: it has ${rivals.length}, and the beam keeps ${settings.beamWidth}`,
        }),
        request,
      },
    ];
  return [{ ...valuation(beam, unscored, "no score yet"), request }];
}
