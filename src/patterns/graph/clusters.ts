import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import { indexBy } from "../../run/index-by";
import type { Edge } from "../../run/thoughts";

/** Louvain communities, the largest first. Direction and relation do not count: a quarrel is a tie too. */
export function clustersOf(ids: string[], ties: Pick<Edge, "from" | "to" | "weight">[]): string[][] {
  const graph = new UndirectedGraph<Record<string, never>, { weight?: number }>();
  for (const id of ids) graph.addNode(id);
  for (const { from, to, weight } of ties)
    if (weight > 0) graph.updateEdge(from, to, (before) => ({ weight: (before.weight ?? 0) + weight }));
  // With no random walk it draws on no chance at all, so a replay gives the same clusters.
  const community = louvain(graph, { randomWalk: false });
  return [...indexBy(ids, (id) => [String(community[id])]).values()].sort((a, b) => b.length - a.length);
}
