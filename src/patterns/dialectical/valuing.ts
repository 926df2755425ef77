import * as z from "zod";
import type { Move, Thought } from "../../run/thoughts";
import { ask, eachOf, fractionOf, Mark, Prose } from "../ask";
import { named } from "../digest-lines";
import type { Need } from "../pattern";
import { idsOf } from "../structure";
import { objectionsOf } from "./ledger";
import { CHECK, WEIGH } from "./prompts";
import { chainsOf, type Dialectic, listOf, QUESTION } from "./state";

export const MOST_OBJECTIONS = 8;

export function described(thought: Thought, note = ""): string {
  const { id, kind, parentId = QUESTION, content } = thought;
  const to = kind === "thesis" || kind === "synthesis" ? "" : ` (on ${parentId})`;
  const grounds = ["assumptions", "evidence"].flatMap((key) =>
    listOf(thought, key).map((text) => `\n  ${key}: ${text}`),
  );
  return `${id}, ${kind}${to}: ${content}${grounds.join("")}${note}`;
}

export const shown = (thoughts: Thought[]): string => thoughts.map((each) => described(each)).join("\n\n");

const marking = (nodeId: string, reason: string, strength: z.infer<typeof Mark>, more = {}): Move => ({
  action: "evaluate",
  nodeId,
  parameters: { argumentStrength: fractionOf(strength), reason, ...more },
});

export function weigh(debate: Thought[], unweighed: Thought[]): Need {
  return {
    action: "evaluate",
    nodeId: unweighed[0]?.id,
    suggestion: `evaluate ${idsOf(unweighed).join(", ")}: no argumentStrength yet`,
    request() {
      const fields = eachOf(
        unweighed.map(({ id }) => id),
        z.object({ reason: Prose, strength: Mark }),
      );
      return ask("valuer", WEIGH, { debate: shown(debate) }, fields, (answer) =>
        Object.entries(answer).map(([id, { reason, strength }]) => marking(id, reason, strength)),
      );
    },
  };
}

export const openTo = (dialectic: Dialectic): Thought[] => objectionsOf(dialectic, chainsOf(dialectic));

export function check(dialectic: Dialectic, synthesis: Thought): Need {
  return {
    action: "evaluate",
    nodeId: synthesis.id,
    suggestion: `evaluate ${named(synthesis)}: give its argumentStrength, and what it resolves`,
    request() {
      const objections = openTo(dialectic).slice(0, MOST_OBJECTIONS);
      const resolved = z.object(Object.fromEntries(objections.map(({ id }) => [id, z.boolean()])));
      const targets = new Set(
        objections.flatMap(({ parentId = "" }) => dialectic.structure.thoughts.get(parentId) ?? []),
      );
      const material = {
        objected_to: shown([...targets]),
        objections: shown(objections),
        synthesis: described(synthesis),
      };
      return ask("valuer", CHECK, material, { reason: Prose, resolved, strength: Mark }, (answer) => {
        const resolves = [
          ...listOf(synthesis, "resolves").filter((id) => dialectic.structure.thoughts.has(id)),
          ...Object.keys(answer.resolved).filter((id) => answer.resolved[id]),
        ];
        return [marking(synthesis.id, answer.reason, answer.strength, { resolves })];
      });
    },
  };
}
