// "update" and "delete", which mean the same in every pattern.
import * as z from "zod";
import { InputError } from "../run/run";
import type { Move, Thought } from "../run/thoughts";
import { nodeIdOf } from "./moves";
import { readParameters } from "./parameters";
import type { Structure } from "./structure";

const Update = z.object({ metadata: z.record(z.string(), z.unknown()).default({}) });

/** `authored` notes which metadata is an author's own. The rest is computed, and is not theirs to change. */
export function update(structure: Structure, move: Move, authored: Set<string>): Thought {
  const { id, content, metadata: before } = structure.get(nodeIdOf(move));
  const { metadata } = readParameters(Update, move.parameters);
  const own = (key: string): boolean => !Object.hasOwn(before, key) || authored.has(`${id} ${key}`);
  const keys = Object.keys(metadata);
  const computed = keys.find(
    (key) => !own(key) && JSON.stringify(before[key]) !== JSON.stringify(metadata[key]),
  );
  if (computed) throw new InputError(`The pattern keeps "${computed}" of ${id} itself. Use another key.`);
  for (const key of keys.filter(own)) authored.add(`${id} ${key}`);
  return structure.update(id, { content: move.content ?? content, metadata });
}

/** Gives the thoughts that went, each before those under it. Their edges go too. */
export function remove(structure: Structure, move: Move, reach: "subtree" | "node"): Thought[] {
  const target = structure.get(nodeIdOf(move));
  if (target.id === structure.thoughts.keys().next().value)
    throw new InputError(`${target.id} is the question, which cannot be deleted. Update it, or begin again.`);
  const gone = new Map([[target.id, target]]);
  for (const { id } of gone.values())
    for (const child of structure.childrenOf(id))
      if (reach === "subtree") gone.set(child.id, child);
      else structure.update(child.id, { parentId: target.parentId });
  for (const { id, from, to } of structure.edges.values())
    if (gone.has(from) || gone.has(to)) structure.remove(id);
  for (const id of gone.keys()) structure.remove(id);
  return [...gone.values()];
}
