import type { AgentRun } from "../../agent/agent-run";
import type { Quotable } from "../../agent/answer-parts";
import type { Preset } from "../../presets/preset";
import type { Target } from "../../run/coverage";
import type { Node, Ruling, Scorecard } from "../../run/records";
import { ROOT } from "../../run/state";
import type { Framing } from "./framings";
import type { PanelRule } from "./settings";

/** A node that has been ruled on. */
export interface Branch {
  node: Node;
  round: number;
  /** Each judge's last word. Empty if it never came before one. */
  cards: Scorecard[];
  ruling: Ruling;
}

/** How far the tree has grown. It is rebuilt by replay, and never stored. */
export interface Tree {
  /** By id, in an order that does not depend on when replies arrived. */
  branches: Map<string, Branch>;
  /** For each node that has been expanded, the framings that have yielded children. */
  fired: Map<string, Set<Framing>>;
  waves: Wave[];
}

/** One author's share of an expansion. */
export interface Assignment {
  parent: string;
  framings: Framing[];
}

/** A round's work or, when the width cap cut a round short and was then raised, the rest of it. */
export interface Wave {
  round: number;
  assignments: Assignment[];
  /** The width cap leaves room for no more than the fewest children. */
  tight: boolean;
  panel: PanelRule;
  /** What did not fit under the width cap, and what that cap was. */
  heldBack?: { assignments: Assignment[]; width: number };
}

/** What every step of a run works from. */
export interface Job {
  run: AgentRun;
  preset: Preset;
  /** All that the user has said: their question, their focus and their answer. */
  words: string;
  focus?: string;
  /** The lines that every node must be about. A file that is only context is not a scope. */
  scope?: Target;
  /** The request, the source and the grounded root: the long prefix that all prompts share. */
  brief: string;
  /** For small models, the lines that they may cite. */
  quotable?: Quotable;
}

/** Adds a finished wave's nodes to the tree. */
export function graft(tree: Tree, wave: Wave, fresh: Branch[]): void {
  tree.waves.push(wave);
  for (const { parent } of wave.assignments) tree.fired.set(parent, tree.fired.get(parent) ?? new Set());
  for (const branch of fresh) {
    const { id, parentId = ROOT, framing } = branch.node;
    tree.branches.set(id, branch);
    tree.fired.get(parentId)?.add(framing as Framing);
  }
}

export function depthOf(id: string): number {
  return id === ROOT ? 0 : id.split(".").length;
}

export function branchesThat(tree: Tree, ...outcomes: Ruling["outcome"][]): Branch[] {
  return [...tree.branches.values()].filter(({ ruling }) => outcomes.includes(ruling.outcome));
}

const STANDING: Ruling["outcome"][] = ["advances", "kept", "pruned", "blocked", "merged"];

export function bestFirst({ ruling: a }: Branch, { ruling: b }: Branch): number {
  const standing = STANDING.indexOf(a.outcome) - STANDING.indexOf(b.outcome);
  return standing || (b.rank ?? 0) - (a.rank ?? 0) || (b.total ?? 0) - (a.total ?? 0);
}
