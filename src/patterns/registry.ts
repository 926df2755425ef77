import { InputError } from "../run/run";
import { beam } from "./beam";
import { chain } from "./chain";
import { dialectical } from "./dialectical";
import { graph } from "./graph";
import { mcts } from "./mcts";
import type { Pattern } from "./pattern";
import { pdr } from "./pdr";
import { recursive } from "./recursive";
import { tree } from "./tree";

/**
 * A pattern that runs `Session`s of others imports this file in a circle. That is safe so long as it uses neither
 * while it loads, and is itself reached only from here.
 */
export const PATTERNS: Record<string, Pattern> = {
  chain,
  tree,
  graph,
  beam,
  mcts,
  recursive,
  dialectical,
  pdr,
};

export function patternNamed(name: string): Pattern {
  const pattern = Object.hasOwn(PATTERNS, name) ? PATTERNS[name] : undefined;
  if (pattern) return pattern;
  throw new InputError(`There is no pattern "${name}". There are: ${Object.keys(PATTERNS).join(", ")}.`);
}
