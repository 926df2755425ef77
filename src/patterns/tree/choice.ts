// Which node of a tree comes next, and which is best.
import type { Thought } from "../../run/thoughts";
import type { Need } from "../pattern";
import {
  byPromise,
  conclusionOf,
  depthOf,
  expansionsOf,
  isAlive,
  latestOf,
  rootOf,
  solutionsOf,
  thoughtsOf,
} from "../search";
import { conclusion, expansion, valuation } from "../search/needs";
import type { Tree } from "./index";

const MOST_AT_ONCE = 4;

const ORDERS = {
  "depth-first": {
    why: "deepest open node",
    order: (a: Thought, b: Thought) => depthOf(b) - depthOf(a) || byPromise(a, b),
  },
  "breadth-first": {
    why: "shallowest open node",
    order: (a: Thought, b: Thought) => depthOf(a) - depthOf(b) || byPromise(a, b),
  },
  "best-first": { why: "best open score", order: byPromise },
};

export function bestOf(tree: Tree): Thought {
  const living = thoughtsOf(tree).filter((each) => each.parentId && isAlive(each));
  const followed = new Set(living.map(({ parentId }) => parentId));
  const ends = living.filter(({ id }) => !followed.has(id));
  return conclusionOf(tree) ?? solutionsOf(tree)[0] ?? ends.sort(byPromise)[0] ?? rootOf(tree);
}

export function needsOf(tree: Tree): Need[] {
  const { maxSolutions, maxDepth, explorationBudget, explorationStrategy } = tree.settings;
  const solutions = solutionsOf(tree).length;
  if (solutions >= maxSolutions || conclusionOf(tree)) return [];
  const active = thoughtsOf(tree).filter(({ status }) => status === "active");
  const unscored = active.filter(({ parentId, score }) => parentId && score === undefined);
  if (unscored.length > 0) return valuations(tree, unscored);

  const { why, order } = ORDERS[explorationStrategy];
  const open = active.filter((each) => depthOf(each) < maxDepth).sort(order);
  const left = explorationBudget - expansionsOf(tree);
  const [first] = open;
  if (!first || left <= 0) {
    const end = first ? "the budget is spent" : "no node is open";
    return solutions > 0 ? [] : [conclusion(tree, bestOf(tree).id, end)];
  }
  // Only across a level is the order known before the answers are.
  const level =
    explorationStrategy === "breadth-first"
      ? open.filter((each) => depthOf(each) === depthOf(first))
      : [first];
  const reached = depthOf(latestOf(tree));
  return level.slice(0, Math.min(left, MOST_AT_ONCE)).map((node) => {
    const back = explorationStrategy !== "breadth-first" && depthOf(node) < reached;
    const suggestion = `${back ? "backtrack and expand" : "expand"} ${node.id}: ${why}`;
    return expansion(tree, node.id, suggestion, depthOf(node) + 1 === maxDepth);
  });
}

function valuations(tree: Tree, unscored: Thought[]): Need[] {
  const parents = [...new Set(unscored.map(({ parentId }) => parentId))];
  const siblings = parents
    .slice(-MOST_AT_ONCE)
    .map((id) => unscored.filter(({ parentId }) => parentId === id));
  return siblings.map((rivals) => valuation(tree, rivals, "no score yet"));
}
