import * as z from "zod";
import type { Move, Thought } from "../../run/thoughts";
import { named } from "../digest-lines";
import type { Need } from "../pattern";
import { ask, oneOf, Prose } from "../ask";
import { CONCLUDE, HYPOTHESISE, PROBE, RELATE } from "./prompts";
import { all, described, type Graph, standings, supportOf } from "./state";
import { weigh } from "./weigh";

const WEIGHED_TOGETHER = 6;
const MOST_NEEDS = 5;
/** A hypothesis with this much against it is not worth more tests. */
const REFUTED = -1;

const Bearing = z.enum(["supports", "contradicts", "refines", "questions"]);

const addition = (content: string, parameters: Move["parameters"]): Move => ({
  action: "continue",
  content,
  parameters,
});

/** It names the question, so it refines it and does not merely follow it. */
const hypothesis = (graph: Graph, content: string): Move =>
  addition(content, { nodeType: "hypothesis", connectTo: graph.question, connectionType: "refines" });

function hypothesise(graph: Graph): Need {
  return {
    action: "continue",
    nodeId: graph.question,
    suggestion: `continue: add rival hypotheses, with nodeType "hypothesis" and connectTo "${graph.question ?? ""}"`,
    request: () =>
      ask(
        "thinker",
        HYPOTHESISE,
        { graph: described(graph) },
        {
          hypotheses: z.array(Prose).min(2).max(graph.settings.maxHypotheses),
        },
        ({ hypotheses }) => hypotheses.map((content) => hypothesis(graph, content)),
      ),
  };
}

function probe(graph: Graph, tested: Thought): Need {
  const { id } = tested;
  return {
    action: "continue",
    nodeId: id,
    suggestion: `test ${named(tested)}: continue with nodeType "evidence", connectTo "${id}" and connectionType "supports" or "contradicts"`,
    request() {
      const rivals = all(graph, "hypothesis").flatMap((each) => (each.id === id ? [] : each.id));
      const finding = z.object({
        finding: Prose,
        source: z.string(),
        nodeType: z.enum(["evidence", "question"]),
        bearing: Bearing,
        rivals: z
          .array(z.object({ connectTo: oneOf(rivals), connectionType: Bearing }))
          .max(Math.min(2, rivals.length)),
      });
      const material = { graph: described(graph), hypothesis: `${id}: ${tested.content}` };
      return ask("thinker", PROBE, material, { findings: z.array(finding).min(2).max(3) }, ({ findings }) =>
        findings.map(({ finding, source, nodeType, bearing, rivals }) => {
          const ties = [{ connectTo: id, connectionType: bearing }, ...rivals];
          // What is not known counts neither for nor against.
          const connections =
            nodeType === "question" ? ties.map((tie) => ({ ...tie, connectionType: "questions" })) : ties;
          return addition(finding, { nodeType, source, connections });
        }),
      );
    },
  };
}

function relate(graph: Graph): Need {
  return {
    action: "continue",
    suggestion: `continue: read the findings together, and add what follows with nodeType "insight" and connectTo`,
    request() {
      const shape = {
        insight: Prose,
        connections: z
          .array(z.object({ connectTo: oneOf(graph.arcs.nodes()), connectionType: Bearing }))
          .min(1)
          .max(4),
        newHypotheses: z.array(Prose).max(1),
      };
      return ask(
        "thinker",
        RELATE,
        { graph: described(graph) },
        shape,
        ({ insight, connections, newHypotheses }) => [
          addition(insight, { nodeType: "insight", connections }),
          ...newHypotheses.map((content) => hypothesis(graph, content)),
        ],
      );
    },
  };
}

function conclude(graph: Graph): Need {
  const ranked = standings(graph);
  const leader = ranked[0]?.nodeId ?? "";
  return {
    action: "merge",
    nodeId: leader,
    suggestion: `merge: conclude from the nodeIds that decide it; ${named(graph.structure.get(leader))} has the most net support`,
    request() {
      const material = {
        graph: described(graph),
        standings: ranked
          .map(({ nodeId, supports, contradicts }) => `${nodeId}: ${supports} for, ${contradicts} against`)
          .join("\n"),
        checks: graph.arcs
          .nodes()
          .flatMap((id) => {
            const { score, metadata } = graph.structure.get(id);
            return typeof metadata.reason === "string"
              ? `${id}, strength ${score ?? ""}: ${metadata.reason}`
              : [];
          })
          .join("\n"),
      };
      const shape = { conclusion: Prose, restsOn: z.array(oneOf(graph.arcs.nodes())).min(1).max(5) };
      return ask("thinker", CONCLUDE, material, shape, ({ conclusion, restsOn }) => [
        { action: "merge", content: conclusion, parameters: { nodeIds: restsOn, connectionWeight: 1 } },
      ]);
    },
  };
}

/** How far a hypothesis has been tested, from 0 to 1. */
export function testedness(graph: Graph, { id }: Thought): number {
  if (supportOf(graph, id).net <= REFUTED) return 1;
  const findings = graph.structure
    .childrenOf(id)
    .filter(({ kind, status }) => status !== "pruned" && (kind === "evidence" || kind === "question"));
  return Math.min(1, findings.length / graph.settings.findingsPerHypothesis);
}

export function needsOf(graph: Graph): Need[] {
  const conclusions = all(graph, "conclusion").map(({ id }) => id);
  const unweighed =
    conclusions.length > 0 ? conclusions.filter((id) => graph.unweighed.has(id)) : [...graph.unweighed];
  const weighing: Need[] = [];
  while (unweighed.length > 0 && weighing.length < MOST_NEEDS / 2)
    weighing.push(weigh(graph, unweighed.splice(0, WEIGHED_TOGETHER)));
  if (conclusions.length > 0) return weighing;

  const hypotheses = all(graph, "hypothesis");
  const tests = hypotheses
    .filter((each) => testedness(graph, each) < 1)
    .slice(0, MOST_NEEDS)
    .map((each) => probe(graph, each));
  const needs = [...(hypotheses.length < 2 ? [hypothesise(graph)] : []), ...tests, ...weighing];
  if (needs.length > 0) return needs;
  return [all(graph, "insight").length < graph.settings.minInsights ? relate(graph) : conclude(graph)];
}
