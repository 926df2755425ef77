// The format of the sequential-thinking server, in which a line of thought leaves one pattern and enters another.
import * as z from "zod";
import { Moved } from "../run/thoughts";
import { ChainFields } from "./chain";
import { readParameters } from "./parameters";
import type { Session } from "./session";

/** All that is needed to make a session again. */
export const Saved = z.object({
  pattern: z.string(),
  version: z.string().optional(),
  settings: z.record(z.string(), z.unknown()),
  moves: z.array(Moved.pick({ at: true, move: true })),
});
export type Saved = z.infer<typeof Saved>;

export const SequentialThought = z.object({
  thought: z.string(),
  ...ChainFields.shape,
  /** On the first thought of an export: what the format has no field for. Other readers pass over it. */
  coppice: z.unknown().optional(),
});
export type SequentialThought = z.infer<typeof SequentialThought>;

export function savedOf({ pattern, settings, moves }: Session): Saved {
  return { pattern: pattern.name, version: pattern.version, settings, moves: [...moves] };
}

/** In the order in which they were thought. One that does not go on from the end of a line begins a branch. */
export function sequenceOf(session: Session): SequentialThought[] {
  const thoughts = [...session.structure.thoughts.values()];
  if (session.pattern.name === "chain")
    return thoughts.map(({ content, metadata }) => ({
      thought: content,
      ...readParameters(ChainFields, metadata),
    }));
  const places = new Map<string | undefined, { number: number; branchId?: string; followed?: boolean }>();
  const more = session.progress() < 1;
  return thoughts.map(({ id, parentId, content }, index) => {
    const number = index + 1;
    const parent = places.get(parentId);
    const branchId = parent?.followed ? id : parent?.branchId;
    const place = {
      ...(parent?.followed && { branchFromThought: parent.number }),
      ...(branchId && { branchId }),
    };
    if (parent) parent.followed = true;
    places.set(id, { number, branchId });
    const nextThoughtNeeded = more || number < thoughts.length;
    return {
      thought: content,
      thoughtNumber: number,
      totalThoughts: thoughts.length,
      nextThoughtNeeded,
      ...place,
    };
  });
}
