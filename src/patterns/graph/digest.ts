import type { Digest } from "../../run/thoughts";
import { gist, line, sections } from "../digest-lines";
import { analyse, MOST_SHOWN } from "./analysis";
import { all, type Graph } from "./state";

export function digestOf(graph: Graph): Omit<Digest, "type"> {
  const { netSupport, criticalPaths, cycles, clusters, centrality } = analyse(graph);
  const say = (id: string): string => (graph.arcs.hasNode(id) ? gist(graph.structure.get(id)) : id);
  const known = (ids: string[]): string[] => ids.filter((id) => graph.arcs.hasNode(id));
  const conclusion = all(graph, "conclusion").at(-1);
  return {
    best: conclusion?.id ?? netSupport[0]?.nodeId ?? graph.last,
    sections: sections({
      "Net support": netSupport.map(({ nodeId, net, supports, contradicts }) =>
        line(
          `${say(nodeId)}: ${net.toFixed(2)}, from ${supports.toFixed(2)} for and ${contradicts.toFixed(2)} against`,
          nodeId,
        ),
      ),
      "Critical paths": criticalPaths.map(({ nodeIds, strength }) =>
        line(`${nodeIds.map(say).join(" → ")}, with a strength of ${strength.toFixed(2)}`, ...known(nodeIds)),
      ),
      "Open questions": all(graph, "question")
        .filter(({ id }) => id !== graph.question)
        .slice(-MOST_SHOWN)
        .map(({ id }) => line(say(id), id)),
      Cycles: cycles.map((ids) => line(`${ids.map(say).join(" → ")}, and back to the first`, ...known(ids))),
      "Most central": centrality
        .filter(({ nodeId }) => nodeId !== graph.question && graph.arcs.inDegree(nodeId) > 0)
        .slice(0, 3)
        .map(({ nodeId, rank }) => line(`${say(nodeId)}: PageRank ${rank.toFixed(2)}`, nodeId)),
      Clusters: (clusters.length > 1 ? clusters.map(known) : []).map((ids) => {
        const hub = ids.reduce((a, b) => (graph.arcs.degree(b) > graph.arcs.degree(a) ? b : a));
        return line(`Around ${say(hub)}: ${ids.join(", ")}`, ...ids);
      }),
    }),
  };
}
