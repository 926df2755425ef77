import type { VNode } from "preact";
import type { Node, Outcome } from "../../../src/run/records";
import { Badges } from "../../parts/badges";
import { Icon, OUTCOME_SIGNS } from "../../parts/icon";
import { NodeTitle } from "../../parts/node-title";
import { Phrase } from "../../prose/prose";

interface Props {
  node: Node;
  nameOf: (node: Node) => string;
  outcome: Outcome | undefined;
  badges: (string | false | undefined)[];
  /** By their relation to it: "Built on". */
  kin: Record<string, Node[]>;
}

/** A scorecard's head: how the node fared, its title, and the nodes that it is kin to. */
export function Head({ node, nameOf, outcome, badges, kin }: Props): VNode {
  return (
    <div class="standing">
      <div class="row">
        {outcome && <Icon {...OUTCOME_SIGNS[outcome]} />}
        <strong>{nameOf(node)}</strong>
        <Badges texts={badges} />
      </div>
      <h2 tabIndex={-1} data-focus-start>
        <Phrase text={node.title} />
      </h2>
      {Object.entries(kin).flatMap(([relation, others]) =>
        others.map((other) => (
          <p key={relation + other.id} class="muted">
            {relation} <NodeTitle id={other.id} name={nameOf(other)} />
          </p>
        )),
      )}
    </div>
  );
}
