import type * as z from "zod";
import type { Style } from "./state";

const HOW: Record<z.infer<typeof Style>, string> = {
  "divide-conquer": `Make the parts independent, so that each can be answered without the others, and make them cover the whole between them.`,
  "top-down": `Sketch the whole solution as if its hard steps were already solved, and give that sketch as the way to combine. Each part is one of those steps, with what it may assume and what it must deliver.`,
  "bottom-up": `Make the parts a ladder. The first is the simplest version of the problem, and each later one adds a difficulty. They will be answered in order, each with the answer to the one before.`,
  mutual: `The parts may depend on each other, or on a problem above them. Where one does, list what it needs as a part and say which problem that is: the circle will be broken with a provisional answer, and checked afterwards.`,
};

export function splitting(style: z.infer<typeof Style>): string {
  return `Split the problem into smaller ones, whose answers together will answer it. Do not answer them. ${HOW[style]}

Each part goes to someone who has not seen your reasoning, so write it as a complete question, and make it really smaller, not the same one reworded. \
Mark as a base case any part that can be answered well in a paragraph or two. If a part asks the same as a problem in the outline, name that problem, \
and it will be answered only once. Say too how the answers should be combined.`;
}

export const SOLVE = `Answer the problem directly. It is one part of a larger one, and the outline shows where it fits; the other parts are in other hands, so keep to this one. \
Whoever combines the answers will see only what you write. Give the result first, then what it rests on, and any assumption that another part might contradict.`;

export const ASSUME = `This problem depends on its own answer, by way of the others in the outline. Break the circle: give the most reasonable provisional answer, \
from what is known without them. Say that it is provisional, and what later result would show it to be wrong.`;

export const COMBINE = `The parts of the problem have been answered, each by someone who did not see the others. Combine them into one answer to the problem itself. \
Give the result first, and make it readable without the parts.

First check that they fit. Where two make different assumptions, or count the same thing twice, resolve it and say how. \
Where a part was circular, or answered only provisionally, check that the result is consistent with what was assumed. \
If the parts leave a gap, fill it or say that it remains.`;
