import * as z from "zod";
import type { Chain } from "./index";
import type { Need } from "../pattern";

const NOTHING = "nothing";

const STEP = `You are working through the question one step at a time, and the steps so far are given. Write the next one. \
A good step settles one thing that the answer depends on, shows how, and states its result so that a later step can rely on it. \
Do not repeat or summarise what is there.

First check the earlier steps. If one is wrong, make this step its correction, and name it in "revises". \
If they are enough to answer the question, let this step be the answer, complete and readable without them, and set "final".`;

const LAST_STEP = `You have been working through the question one step at a time, and the steps so far are given. \
This is the last step, so write the answer, complete and readable without them. Say plainly what is still uncertain. \
If the answer corrects an earlier step, name that step in "revises".`;

export function nextThought({ structure, settings, last, number, total }: Chain): Need {
  return {
    action: "continue",
    nodeId: last,
    suggestion: `continue ${last ?? ""}: thought ${number + 1} of about ${Math.max(total, number + 1)}`,
    request() {
      const [question, ...steps] = structure.thoughts.values();
      const closing = structure.thoughts.size + 1 === settings.maxThoughts;
      const schema = z.object({
        thought: z.string().min(1),
        revises: z.enum([NOTHING, ...steps.map(({ id }) => id)]),
        final: z.boolean(),
      });
      const written = steps.map(
        ({ id, status, content }) => `${id}${status ? ` (${status})` : ""}: ${content}`,
      );
      return {
        role: "thinker",
        material: { question: question?.content ?? "", steps: written.join("\n\n") || "None yet." },
        instruction: closing ? LAST_STEP : STEP,
        schema,
        moves({ thought, revises, final }: z.infer<typeof schema>) {
          const revisesThought = steps.find(({ id }) => id === revises)?.metadata.thoughtNumber;
          const revision = revisesThought !== undefined && { isRevision: true, revisesThought };
          const parameters = { nextThoughtNeeded: !final && !closing, ...revision };
          return [{ action: "continue", content: thought, parameters }];
        },
      };
    },
  };
}
