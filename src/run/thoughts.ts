// The records of a line of thought, which a reasoning pattern keeps in order.
import * as z from "zod";
import type { Node } from "./records";
import { ROOT, type RunState } from "./state";
import { shorten } from "./words";

/** The id of the node in which a driven run answers its question. */
export const ANSWER = "answer";
const TITLE_LENGTH = 100;

const Loose = z.record(z.string(), z.unknown());

export const Thought = z.object({
  id: z.string(),
  /** Absent for an entry point. A graph's other ties are its edges. */
  parentId: z.string().optional(),
  /** The pattern's word: `thought`, `hypothesis`, `antithesis`, `subject`… */
  kind: z.string(),
  content: z.string(),
  timestamp: z.string(),
  /** The pattern's word: `active`, `pruned`, `solution`… */
  status: z.string().optional(),
  /** From 0 to 1. */
  score: z.number().optional(),
  /** The pattern's other figures for it, and whatever its author added. */
  metadata: Loose,
});
export type Thought = z.infer<typeof Thought>;

export const Edge = z.object({
  id: z.string(),
  from: z.string(),
  to: z.string(),
  /** `supports`, `contradicts`… */
  relation: z.string(),
  weight: z.number(),
  twoWay: z.boolean().optional(),
});
export type Edge = z.infer<typeof Edge>;

export const ACTIONS = ["create", "continue", "evaluate", "branch", "merge", "prune"] as const;

/** What a thinker does. Making the same moves again, at the same times, gives the same structure. */
export const Move = z.object({
  action: z.enum([...ACTIONS, "update", "delete"]),
  content: z.string().optional(),
  nodeId: z.string().optional(),
  parameters: Loose,
});
export type Move = z.infer<typeof Move>;

/** Begins a line of thought or, when it changes pattern midway, begins it again. */
export const Patterned = z.object({
  type: z.literal("patterned"),
  pattern: z.string(),
  settings: Loose,
  /** Why this pattern, where the user did not choose it. */
  why: z.string().optional(),
});
export type Patterned = z.infer<typeof Patterned>;

/** A move, with all that it changed and nothing else. */
export const Moved = z.object({
  type: z.literal("moved"),
  /** Its place in the line, from 1, by which a replay knows it. */
  number: z.int().optional(),
  at: z.string(),
  move: Move,
  thoughts: z.array(Thought),
  edges: z.array(Edge).optional(),
  /** The ids of thoughts and edges. */
  removed: z.array(z.string()).optional(),
  /** From 0 to 1. */
  progress: z.number(),
});
export type Moved = z.infer<typeof Moved>;

/** What code has worked out from the structure as it stands, such as the best path or the open tensions. */
export const Digest = z.object({
  type: z.literal("digest"),
  /** How many moves had been made, by which a replay knows it. */
  after: z.int().optional(),
  /** The thought that comes nearest to an answer. */
  best: z.string().optional(),
  sections: z.array(
    z.object({
      title: z.string(),
      lines: z.array(z.object({ text: z.string(), thoughts: z.array(z.string()) })),
    }),
  ),
});
export type Digest = z.infer<typeof Digest>;

export interface Thinking extends Omit<Patterned, "type"> {
  thoughts: Map<string, Thought>;
  edges: Map<string, Edge>;
  moves: Pick<Moved, "at" | "move">[];
  progress: number;
  digest?: Digest;
}

export const THOUGHT_EVENTS = [Patterned, Moved, Digest] as const;

/** Each thought is a node as well, so that whatever lists or opens nodes serves thoughts too. */
export function foldThought(state: RunState, event: Patterned | Moved | Digest): void {
  const { thinking, nodes, header } = state;
  if (event.type === "patterned") {
    const { pattern, settings, why } = event;
    for (const id of thinking?.thoughts.keys() ?? []) nodes.delete(id);
    state.thinking = {
      pattern,
      settings,
      why,
      thoughts: new Map(),
      edges: new Map(),
      moves: [],
      progress: 0,
    };
    if (!nodes.has(ROOT))
      nodes.set(ROOT, {
        type: "node",
        id: ROOT,
        kind: "root",
        title: header.title,
        fields: {},
        citations: [],
      });
    return;
  }
  if (!thinking) return;
  if (event.type === "digest") {
    thinking.digest = event;
    return;
  }
  const { at, move, thoughts, edges = [], removed = [], progress } = event;
  thinking.moves.push({ at, move });
  thinking.progress = progress;
  for (const thought of thoughts) {
    thinking.thoughts.set(thought.id, thought);
    nodes.set(thought.id, nodeOf(thought));
  }
  for (const edge of edges) thinking.edges.set(edge.id, edge);
  for (const id of removed) for (const all of [thinking.thoughts, thinking.edges, nodes]) all.delete(id);
}

function nodeOf({ id, parentId = ROOT, kind, content }: Thought): Node {
  const title = shorten(content.trim().slice(0, 10 * TITLE_LENGTH), TITLE_LENGTH) || id;
  return { type: "node", id, parentId, kind, title, fields: { content }, citations: [] };
}

/** Whether the state has this already, as it will when a driven run is replayed. */
export function holdsThought({ thinking }: RunState, event: Patterned | Moved | Digest): boolean {
  if (!thinking) return false;
  if (event.type === "patterned") return thinking.pattern === event.pattern;
  if (event.type === "moved") return (event.number ?? Infinity) <= thinking.moves.length;
  return (event.after ?? Infinity) <= (thinking.digest?.after ?? 0);
}
