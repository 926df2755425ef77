import * as z from "zod";
import { ask, type Checked } from "../../agent/ask";
import type { Node } from "../../run/records";
import { orLost, StepLost } from "../../run/run";
import { ROOT } from "../../run/state";
import { checkChild, type Child, type ChildAnswer, childSchema, FRAMING_FIELD } from "./child";
import { type Framing, FRAMINGS, yieldOf } from "./framings";
import { AUTHOR, authorPrompt, authorShared, revisionPrompt, slotOf } from "./prompts/author";
import { type Assignment, type Branch, type Job, type Wave } from "./tree";
import { MOST_PER_FRAMING } from "./waves";

/** A child as it came from its author. */
export interface Draft {
  node: Node;
  /** What the checks found, for the author to mend. */
  faults: string[];
  /** The earlier node that the author says this one would only repeat. */
  sameAs?: string;
}

type Written = { framing: Framing } & (Checked<Child> | { sameAs: string });

/** One author's children, in framing order. None if the step was lost. `earlier` holds the nodes of earlier waves. */
export async function write(
  job: Job,
  wave: Wave,
  assignment: Assignment,
  earlier: Branch[],
): Promise<Draft[]> {
  const { parent, framings } = assignment;
  const known = earlier.filter(({ ruling }) => ruling.outcome !== "merged");
  const ancestors = earlier
    .filter(({ node }) => `${parent}.`.startsWith(`${node.id}.`))
    .map(({ node }) => node);
  const [firstId, ...otherIds] = wave.round > 1 ? known.map(({ node }) => node.id) : [];
  const child = childSchema(job);
  const item = firstId ? z.union([child, z.object({ same_as: z.enum([firstId, ...otherIds]) })]) : child;
  // Slots go by position, not by letter, so that sibling authors share one schema and so one cached prefix.
  const exact = wave.tight || job.run.models.balanced.small;
  const slots = framings.map((framing, index) => {
    const children = exact
      ? z.array(item).length(yieldOf(framing))
      : z.array(item).min(1).max(MOST_PER_FRAMING);
    return [slotOf(index), children] as const;
  });

  const written = await orLost(
    ask(job.run, {
      key: `${parent}/round/${wave.round}/author/${framings.join("")}`,
      role: AUTHOR,
      shared: authorShared(job, known),
      own: authorPrompt(job, { framings, ancestors, round: wave.round, exact }),
      schema: z.object(Object.fromEntries(slots)),
      check(answer) {
        const inSlot = (index: number): (ChildAnswer | { same_as: string })[] => answer[slotOf(index)] ?? [];
        const short = framings.filter((framing, index) => inSlot(index).length < yieldOf(framing));
        return {
          value: framings.flatMap((framing, index) =>
            inSlot(index).map((each) => checked(job, framing, each)),
          ),
          // A fault in one child is mended in a step of its own, so that its siblings are neither held up nor rewritten.
          faults: short.map((framing) => `Framing ${framing} needs ${yieldOf(framing)} answers.`),
        };
      },
    }),
  );
  if (written instanceof StepLost) return [];

  const siblings = earlier.filter(({ node }) => node.parentId === parent).map(({ node }) => node.framing);
  return written.value.map((each) => {
    siblings.push(each.framing);
    const name = `${each.framing}${siblings.filter((framing) => framing === each.framing).length}`;
    const place = {
      id: parent === ROOT ? name : `${parent}.${name}`,
      parentId: parent,
      framing: each.framing,
    };
    if ("sameAs" in each) {
      const node: Node = {
        type: "node",
        ...place,
        kind: job.preset.subject,
        title: `Same as ${each.sameAs}`,
        fields: {},
        citations: [],
      };
      return { node, faults: [], sameAs: each.sameAs };
    }
    return { node: nodeOf(job, place, each.value), faults: each.faults };
  });
}

/** The node written again, to mend its faults or to answer a judge. Unchanged if that came to nothing. */
export async function revise(
  job: Job,
  node: Node,
  why: { faults: string[] } | { question: string },
): Promise<Node> {
  const revised = await orLost(
    ask(job.run, {
      key: `${node.id}/${"faults" in why ? "mend" : "answer"}`,
      role: AUTHOR,
      shared: authorShared(job, []),
      own: revisionPrompt(job, node, why),
      schema: z.object({ revised: childSchema(job) }),
      check: ({ revised }) => checkChild(job, revised),
      usable: ({ value }) => !value.faults,
      isRepair: true,
    }),
  );
  return revised instanceof StepLost ? node : nodeOf(job, node, revised.value);
}

function checked(job: Job, framing: Framing, answer: ChildAnswer | { same_as: string }): Written {
  return { framing, ...("same_as" in answer ? { sameAs: answer.same_as } : checkChild(job, answer)) };
}

function nodeOf(
  { preset }: Job,
  { id, parentId, framing }: Pick<Node, "id" | "parentId" | "framing">,
  child: Child,
): Node {
  const written: Record<string, string> = {
    ...child.fields,
    [FRAMING_FIELD]: `${framing ?? ""}: ${FRAMINGS[framing as Framing].name}`,
  };
  return {
    type: "node",
    id,
    parentId,
    kind: preset.subject,
    framing,
    ...child,
    fields: Object.fromEntries(preset.fields.map(({ key }) => [key, written[key] ?? ""])),
    tags: ["external_resources_unchecked"],
  };
}
