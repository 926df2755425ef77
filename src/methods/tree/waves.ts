import { ROOT } from "../../run/state";
import { ALL_FRAMINGS, yieldOf } from "./framings";
import type { TreeSettings } from "./settings";
import { type Assignment, bestFirst, type Branch, branchesThat, depthOf, type Tree, type Wave } from "./tree";

/** The most children that one framing may yield, when the width cap is not near. */
export const MOST_PER_FRAMING = 3;

/** Either more work, or the cap that holds it back, or neither. */
export interface Next {
  wave?: Wave;
  cap?: "width" | "depth" | "rounds";
}

export function nextWave(tree: Tree, settings: TreeSettings): Next {
  const { round = 0, heldBack } = tree.waves.at(-1) ?? {};
  if (heldBack) {
    return settings.width > heldBack.width
      ? fit(tree, settings, round, heldBack.assignments)
      : { cap: "width" };
  }
  const waiting = unexpanded(tree);
  const expandable = waiting.filter(({ node }) => depthOf(node.id) < settings.depth);
  const parents = expandable.slice(0, settings.expand).map(({ node }) => node.id);
  if (parents.length === 0 && !noveltyHasFaded(tree, settings)) parents.push(ROOT);

  const tooDeep = expandable.length < waiting.length ? "depth" : undefined;
  if (parents.length === 0) return { cap: tooDeep };
  if (round >= settings.rounds) return { cap: tooDeep ?? "rounds" };
  return fit(
    tree,
    settings,
    round + 1,
    parents.flatMap((parent) => authorsFor(parent, settings)),
  );
}

/** The advancing nodes that have not been expanded, best first. */
export function unexpanded(tree: Tree): Branch[] {
  return branchesThat(tree, "advances")
    .filter(({ node }) => !tree.fired.has(node.id))
    .sort(bestFirst);
}

/** Two rounds have run, and few of the last two rounds' children advanced. */
export function noveltyHasFaded(tree: Tree, { minNoveltyRatio }: TreeSettings): boolean {
  const rounds = tree.waves.at(-1)?.round ?? 0;
  const recent = [...tree.branches.values()].filter(({ round }) => round > rounds - 2);
  const advancing = recent.filter(({ ruling }) => ruling.outcome === "advances");
  return rounds >= 2 && advancing.length / Math.max(1, recent.length) < minNoveltyRatio;
}

function authorsFor(parent: string, { perAuthor }: TreeSettings): Assignment[] {
  const share = parent === ROOT ? perAuthor.root : perAuthor.other;
  return Array.from({ length: ALL_FRAMINGS.length / share }, (_, author) => ({
    parent,
    framings: ALL_FRAMINGS.slice(author * share, (author + 1) * share),
  }));
}

/** Takes framings in order for as long as their children fit under the width cap. */
function fit(tree: Tree, { width, panel }: TreeSettings, round: number, wanted: Assignment[]): Next {
  const room = width - leaves(tree);
  let needed = 0;
  const shares = wanted.map(({ parent, framings }) => {
    const fitting = framings.filter((framing) => (needed += yieldOf(framing)) <= room);
    return {
      now: { parent, framings: fitting },
      later: { parent, framings: framings.slice(fitting.length) },
    };
  });
  const hasWork = ({ framings }: Assignment): boolean => framings.length > 0;
  const assignments = shares.map(({ now }) => now).filter(hasWork);
  const later = shares.map(({ later }) => later).filter(hasWork);
  if (assignments.length === 0) return { cap: "width" };

  const tight = wanted.flatMap(({ framings }) => framings).length * MOST_PER_FRAMING > room;
  const heldBack = later.length > 0 ? { assignments: later, width } : undefined;
  return { wave: { round, assignments, tight, panel, heldBack } };
}

function leaves(tree: Tree): number {
  const counted = branchesThat(tree, "advances", "kept", "pruned");
  const parents = new Set(counted.map(({ node }) => node.parentId));
  return counted.filter(({ node }) => !parents.has(node.id)).length;
}
