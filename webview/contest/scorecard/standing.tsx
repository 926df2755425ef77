import type { VNode } from "preact";
import type { Node } from "../../../src/run/records";
import { plural } from "../../../src/run/words";
import { nameOf, outOfFive } from "../../../src/views/contest/boards";
import { resultOf } from "../../../src/views/contest/result";
import { Badges } from "../../parts/badges";
import { Icon, OUTCOME_SIGNS } from "../../parts/icon";
import { NodeTitle } from "../../parts/node-title";
import { Phrase } from "../../prose/prose";
import { usePage } from "../../run";
import type { Candidate } from "../candidates";
import { fateOf, nameWithCycle } from "../words";

/** A scorecard's head: how the candidate fared, its title, and the nodes that it is kin to. */
export function Standing({ candidate }: { candidate: Candidate }): VNode {
  const { node, standing, ruling } = candidate;
  const { state, boards, entries } = usePage();
  const result = resultOf(state, boards);
  const badges =
    node.kind === "final" && node === result?.node
      ? [result.origin, outOfFive(result.score), result.worse && `worse than ${nameOf(result.best)}`]
      : [
          fateOf(candidate)?.toLowerCase(),
          standing?.points !== undefined && node.kind === "proposal" && plural(standing.points, "point"),
          !!standing?.votes && node.kind !== "proposal" && plural(standing.votes, "vote"),
          outOfFive(standing?.mean),
        ];
  const nodes = [...entries.values()].map((entry) => entry.node);
  const kin: Record<string, Node[]> = {
    "Same approach as": nodes.filter(({ id }) => id === (ruling?.mergedInto ?? standing?.twinOf)),
    "Built on": nodes.filter(({ id }) => id === node.parentId),
    "Led to": nodes.filter(({ parentId }) => parentId === node.id),
  };
  return (
    <div class="standing">
      <div class="row">
        {ruling && fateOf(candidate) && <Icon {...OUTCOME_SIGNS[ruling.outcome]} />}
        <strong>{nameWithCycle(node)}</strong>
        <Badges texts={badges} />
      </div>
      <h2 tabIndex={-1} data-focus-start>
        <Phrase text={node.title} />
      </h2>
      {Object.entries(kin).flatMap(([relation, others]) =>
        others.map((other) => (
          <p key={relation + other.id} class="muted">
            {relation} <NodeTitle id={other.id} name={nameWithCycle(other)} />
          </p>
        )),
      )}
    </div>
  );
}
