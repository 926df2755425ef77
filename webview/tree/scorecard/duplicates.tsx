import type { VNode } from "preact";
import type { Entry } from "../../../src/views/entries";
import { NodeTitle } from "../../parts/node-title";
import { usePage } from "../../run";
import { Part } from "../../scorecards/part";

export function Duplicates({ entry: { duplicates } }: { entry: Entry }): VNode | null {
  const { legend } = usePage().state;
  if (duplicates.length === 0) return null;
  return (
    <Part title="Also found as">
      <ul class="bare stack">
        {duplicates.map(({ id, framing = "" }) => (
          <li key={id} class="row">
            <NodeTitle id={id} />
            <span class="muted">{legend?.framings[framing]}</span>
          </li>
        ))}
      </ul>
    </Part>
  );
}
