import type { Ending } from "../../run/events";
import { plural } from "../../run/words";
import { ALL_FRAMINGS } from "./framings";
import type { TreeSettings } from "./settings";
import { branchesThat, type Tree } from "./tree";
import { nextWave, noveltyHasFaded, unexpanded } from "./waves";

const STATUS_OF_CAP = {
  width: "WIDTH_CAP_REACHED",
  depth: "DEPTH_CAP_REACHED",
  rounds: "ROUNDS_EXHAUSTED",
} as const;

/** How a tree with no further wave has ended. It has converged only if all six conditions are met. */
export function endingOf(tree: Tree, settings: TreeSettings, subject: string): Ending {
  const { cap } = nextWave(tree, settings);
  const blocked = branchesThat(tree, "blocked").length;
  const waiting = unexpanded(tree).length;
  const unfired = [...tree.fired.values()].reduce((sum, fired) => sum + ALL_FRAMINGS.length - fired.size, 0);
  const highRisk = [...tree.branches.values()].some(
    ({ node, cards }) => node.framing === "K" && cards.length > 0,
  );
  const conditions = [
    { text: "No node is blocked", met: blocked === 0 },
    {
      text: `Two rounds or more have run, and in the last two the share of children that advanced is below ${settings.minNoveltyRatio}`,
      met: noveltyHasFaded(tree, settings),
    },
    { text: "All twelve framings have fired on every expanded node", met: unfired === 0 },
    { text: "Every advancing node has been expanded", met: waiting === 0 },
    { text: "A high-risk child has been derived in full", met: highRisk },
    { text: "No cap has held work back", met: cap === undefined },
  ];
  const converged = conditions.every(({ met }) => met);

  const rounds = plural(tree.waves.at(-1)?.round ?? 0, "round");
  const opening = converged
    ? `Converged after ${rounds}.`
    : `Finished ${rounds}${cap === "width" || cap === "depth" ? `, up to the ${cap} cap` : ""}.`;
  const left = [
    waiting > 0 && `${plural(waiting, subject)} could go deeper`,
    blocked > 0 &&
      `${waiting > 0 ? blocked : plural(blocked, subject)} ${blocked === 1 ? "is" : "are"} unsettled`,
    unfired > 0 && `${plural(unfired, "framing")} ${unfired === 1 ? "was" : "were"} not covered`,
  ].filter(Boolean);
  return {
    status: converged ? "CONVERGED" : cap ? STATUS_OF_CAP[cap] : "INCOMPLETE",
    message: left.length > 0 ? `${opening} ${left.join("; ")}.` : opening,
    conditions,
  };
}
