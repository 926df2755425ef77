import fc from "fast-check";
import { expect, test } from "vitest";
import { endingOf } from "../../../src/methods/tree/ending";
import { yieldOf } from "../../../src/methods/tree/framings";
import { settingsOf } from "../../../src/methods/tree/settings";
import { type Branch, branchesThat, depthOf, graft, plant } from "../../../src/methods/tree/tree";
import { nextWave } from "../../../src/methods/tree/waves";

const cap = (max: number) => fc.integer({ min: 1, max });
const options = fc.record(
  {
    effort: fc.constantFrom("quick", "standard", "exhaustive"),
    width: cap(80),
    depth: cap(3),
    rounds: cap(5),
  },
  { requiredKeys: ["effort"] },
);
const outcomes = fc.array(
  fc.constantFrom("advances", "kept", "kept", "pruned", "pruned", "merged", "merged", "blocked"),
  { maxLength: 30 },
);

/** Grows a tree whose children get these outcomes in turn, and are pruned once the list has run out. */
function grow(given: Record<string, string | number>, outcomes: string[]) {
  const settings = settingsOf({ preset: "any", ...given });
  const tree = plant("root");
  let count = 0;
  for (let wave; (wave = nextWave(tree, settings).wave);) {
    expect(tree.waves.length).toBeLessThan(100);
    const { round } = wave;
    const fresh = wave.assignments.flatMap(({ parent, framings }) =>
      framings.flatMap((framing) =>
        Array.from({ length: yieldOf(framing) }, () => {
          const outcome = outcomes[count++] ?? "pruned";
          const id = `${parent === "root" ? "" : `${parent}.`}${framing}${count}`;
          return {
            node: { id, parentId: parent, framing },
            round,
            cards: outcome === "blocked" ? [] : [{}],
            ruling: { outcome },
          } as Branch;
        }),
      ),
    );
    graft(tree, wave, fresh);
  }
  return { tree, settings, ending: endingOf([tree], settings, "finding") };
}

test("every tree ends, within its caps, and has converged only if nothing is left open", () => {
  const seen = new Set<string>();
  fc.assert(
    fc.property(options, outcomes, (given, outcomes) => {
      const { tree, settings, ending } = grow(given, outcomes);
      const all = [...tree.branches.values()];
      const standing = branchesThat(tree, "advances", "kept", "pruned");
      const leaves = standing.filter(
        ({ node }) => !standing.some((other) => other.node.parentId === node.id),
      );
      expect(leaves.length).toBeLessThanOrEqual(settings.width);
      expect(Math.max(...all.map(({ node }) => depthOf(tree, node.id)))).toBeLessThanOrEqual(settings.depth);
      expect(tree.waves.length).toBeLessThanOrEqual(settings.rounds);

      seen.add(ending.status);
      expect(ending.conditions?.every(({ met }) => met)).toBe(ending.status === "CONVERGED");
      if (ending.status !== "CONVERGED") return;
      expect(tree.waves.length).toBeGreaterThanOrEqual(2);
      expect(branchesThat(tree, "blocked")).toEqual([]);
      for (const { node } of branchesThat(tree, "advances")) expect(tree.fired.get(node.id)?.size).toBe(12);
    }),
    { numRuns: 300 },
  );
  expect(seen).toEqual(
    new Set(["CONVERGED", "WIDTH_CAP_REACHED", "DEPTH_CAP_REACHED", "ROUNDS_EXHAUSTED", "INCOMPLETE"]),
  );
});

test("the ending is put in plain words", () => {
  const { ending } = grow({ effort: "standard" }, [...Array(6).fill("advances"), "blocked"]);
  expect(ending).toMatchObject({
    status: "ROUNDS_EXHAUSTED",
    message: "Finished 2 rounds. 3 findings could go deeper; 1 is unsettled.",
  });
});
