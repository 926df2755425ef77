import * as z from "zod";
import { ask, Prose } from "../ask";
import type { Chain } from "./index";
import type { Need } from "../pattern";

const NOTHING = "nothing";

const GOOD_STEP = `A good step settles one thing that the answer depends on, shows how, and states its result so that a later step can rely on it.`;

const FIRST_STEP = `You will work through the question one step at a time. Write the first. ${GOOD_STEP}

If one step is enough to answer the question, let it be the answer, complete and readable by itself, and set "final".`;

const STEP = `You are working through the question one step at a time, and the steps so far are given. Write the next one. \
${GOOD_STEP} Do not repeat or summarise what is there.

First check the earlier steps. If one is wrong, make this step its correction, and name it in "revises". \
If they are enough to answer the question, let this step be the answer, complete and readable without them, and set "final".`;

const LAST_STEP = `You have been working through the question one step at a time, and the steps so far are given. \
This is the last step, so write the answer, complete and readable without them. Say plainly what is still uncertain. \
If the answer corrects an earlier step, name that step in "revises".`;

const ONLY_STEP = `Answer the question in one step, completely, and show how. Say plainly what is still uncertain.`;

export function nextThought({ structure, settings, last, number, total }: Chain): Need {
  const ending = number + 1 >= total ? "; nextThoughtNeeded false ends the chain" : "";
  return {
    action: "continue",
    nodeId: last,
    suggestion: `continue ${last ?? ""}: thought ${number + 1} of about ${Math.max(total, number + 1)}${ending}`,
    request() {
      const [question, ...steps] = structure.thoughts.values();
      const closing = structure.thoughts.size + 1 === settings.maxThoughts;
      const [open, closed] = steps.length > 0 ? [STEP, LAST_STEP] : [FIRST_STEP, ONLY_STEP];
      // A model is not asked what can have only one answer.
      const fields = {
        thought: Prose,
        ...(steps.length > 0 && { revises: z.enum([NOTHING, ...steps.map(({ id }) => id)]) }),
        ...(!closing && { final: z.boolean() }),
      };
      const written = steps.map(
        ({ id, status, content }) => `${id}${status ? ` (${status})` : ""}: ${content}`,
      );
      const material = { question: question?.content ?? "", steps: written.join("\n\n") };
      return ask("thinker", closing ? closed : open, material, fields, ({ thought, revises, final }) => {
        const revisesThought = steps.find(({ id }) => id === revises)?.metadata.thoughtNumber;
        const revision = revisesThought !== undefined && { isRevision: true, revisesThought };
        const parameters = { nextThoughtNeeded: !final && !closing, ...revision };
        return [{ action: "continue", content: thought, parameters }];
      });
    },
  };
}
