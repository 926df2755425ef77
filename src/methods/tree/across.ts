import type { AgentRun } from "../../agent/agent-run";
import type { Preset } from "../../presets/preset";
import { overlaps } from "../../run/citation";
import { allOf } from "../../run/run";
import { hashOf } from "../../text/hash";
import { fileCitations } from "../../views/entries";
import { group } from "./merge";
import { bestFirst, type Branch, branchesThat, type Tree } from "./tree";
import { mergeInto } from "./verdict";

/** The most nodes that one call compares. */
const MOST = 30;

/**
 * Merges what different units found of one fault, as a caller and its callee may. Only nodes that cite each other's
 * main place are compared: one kind of mistake made in two places is two findings, however alike the words.
 */
export async function mergeAcross(run: AgentRun, preset: Preset, trees: Tree[]): Promise<void> {
  const grouped = await allOf(
    nominated(trees).map(async (candidates) => {
      const nodes = candidates.map(({ node }) => node);
      const scope = `across-${hashOf(nodes.map(({ id }) => id).join()).slice(0, 8)}`;
      const groups = await run.scope(scope, (own) => group({ run: own, preset }, candidates), [
        preset,
        nodes,
      ]);
      return groups.map((ids) => candidates.filter(({ node }) => ids.includes(node.id)));
    }),
  );
  const merged = trees.flatMap((tree) => branchesThat(tree, "merged"));
  for (const set of grouped.flat()) {
    const [survivor, ...repeats] = set.filter(({ ruling }) => ruling.outcome !== "merged").sort(bestFirst);
    const ids = repeats.map(({ node }) => node.id);
    for (const branch of [
      ...repeats,
      ...merged.filter(({ ruling }) => ids.includes(ruling.mergedInto ?? "")),
    ]) {
      if (survivor) run.put((branch.ruling = mergeInto(survivor.node.id, branch.node, branch.ruling)));
    }
    merged.push(...repeats);
  }
}

/** For each true finding, itself and those of other units that cite its main place. */
function nominated(trees: Tree[]): Branch[][] {
  const found = trees.flatMap((tree) =>
    branchesThat(tree, "advances", "kept").map((branch) => ({
      tree,
      branch,
      places: fileCitations(branch.node),
    })),
  );
  const citing = new Map<string, typeof found>();
  for (const each of found) {
    for (const path of new Set(each.places.map((place) => place.path)))
      citing.get(path)?.push(each) ?? citing.set(path, [each]);
  }
  const sets = found.map(({ tree, branch, places: [main] }) => {
    const others = (citing.get(main?.path ?? "") ?? []).filter(
      (other) =>
        other.tree !== tree &&
        other.places.some((place) => main?.path === place.path && overlaps(main, place)),
    );
    return [branch, ...others.map((other) => other.branch)]
      .slice(0, MOST)
      .sort((a, b) => (a.node.id < b.node.id ? -1 : 1));
  });
  // Two that cite each other nominate the same pair.
  return [...new Map(sets.map((set) => [set.map(({ node }) => node.id).join(), set])).values()].filter(
    ({ length }) => length > 1,
  );
}
