import * as z from "zod";
import type { Edge, Move } from "../../run/thoughts";
import type { Need } from "../pattern";
import { ask, fractionOf, Mark, Prose } from "../ask";
import { WEIGH } from "./prompts";
import { described, type Graph } from "./state";

const labelOf = ({ relation, to }: Edge): string => `${relation}_${to}`;

function tiesOf({ arcs, question }: Graph, id: string): Edge[] {
  return arcs.mapOutEdges(id, (_, edge) => edge).filter(({ from, to }) => from === id && to !== question);
}

/** A valuer marks the strength of each thought, and the weight of each tie that its author gave it. */
export function weigh(graph: Graph, ids: string[]): Need {
  return {
    action: "evaluate",
    nodeId: ids[0],
    suggestion: `evaluate ${ids.join(", ")}: no strength yet`,
    request() {
      const ties = new Map(ids.map((id) => [id, tiesOf(graph, id)]));
      const verdicts = [...ties].map(([id, edges]) => {
        const weights = z.object(Object.fromEntries(edges.map((edge) => [labelOf(edge), Mark])));
        return [id, z.object({ reason: Prose, strength: Mark, weights })] as const;
      });
      const context = graph.arcs.filterNodes((id) => !ids.includes(id));
      const material = { graph: described(graph, context), thoughts: described(graph, ids) };
      return ask("valuer", WEIGH, material, Object.fromEntries(verdicts), (answer) =>
        Object.entries(answer).map(([nodeId, { reason, strength, weights }]): Move => {
          const connections = (ties.get(nodeId) ?? []).map((edge) => ({
            connectTo: edge.to,
            connectionType: edge.relation,
            connectionWeight: fractionOf(weights[labelOf(edge)] ?? strength),
            bidirectional: edge.twoWay === true,
          }));
          return {
            action: "evaluate",
            nodeId,
            parameters: { strength: fractionOf(strength), reason, connections },
          };
        }),
      );
    },
  };
}
