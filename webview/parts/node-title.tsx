import type { VNode } from "preact";
import { Label } from "../prose/prose";
import { usePage } from "../run";
import { Icon } from "./icon";
import "./links.css";

/** A node's title, which opens its scorecard. */
export function NodeTitle({ id, current }: { id: string; current?: boolean }): VNode {
  const { state, show } = usePage();
  return (
    <button type="button" class="node-title" data-node={id} aria-current={current} onClick={() => show(id)}>
      <Label text={state.nodes.get(id)?.title ?? id} />
      <Icon name="chevron-right" />
    </button>
  );
}
