import type { VNode } from "preact";
import { type Entry, scoreLabel } from "../../src/views/entries";
import { Icon } from "../parts/icon";
import { NodeTitle } from "../parts/node-title";
import { Button } from "../parts/toolkit";
import { usePage } from "../run";
import "./navigation.css";

/** Every node in view at once, for a wide panel. */
export function Rail({ current }: { current: Entry }): VNode {
  return (
    <nav class="rail stack" aria-label="Scorecards">
      {usePage().sections.map(({ group, entries }) => (
        <div key={group.id}>
          <p class="muted">{group.title}</p>
          <ul class="bare" aria-label={group.title}>
            {entries.map((entry) => (
              <li key={entry.node.id}>
                <NodeTitle id={entry.node.id} current={entry.node === current.node} />
                <span>{scoreLabel(entry)}</span>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}

/** The same nodes in one line, for a narrow panel. Stepping goes round, so neither button ever loses the focus. */
export function Stepper({ current: { node } }: { current: Entry }): VNode {
  const { sections, show } = usePage();
  const ids = sections.flatMap(({ entries }) => entries.map((entry) => entry.node.id));
  const at = ids.indexOf(node.id);
  const step = (by: number): void => show(ids.at((at + by) % ids.length) ?? node.id);
  return (
    <nav class="stepper" aria-label="Scorecards">
      <select aria-label="Scorecard" value={node.id} onChange={(event) => show(event.currentTarget.value)}>
        {at < 0 && <option value={node.id}>{node.title}</option>}
        {sections.map(({ group, entries }) => (
          <optgroup key={group.id} label={group.title}>
            {entries.map(({ node: { id, title } }) => (
              <option key={id} value={id}>
                {title}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      {at >= 0 && <span class="muted">{`${at + 1} of ${ids.length}`}</span>}
      <Button appearance="icon" label="Previous" onClick={() => step(-1)}>
        <Icon name="arrow-up" />
      </Button>
      <Button appearance="icon" label="Next" onClick={() => step(1)}>
        <Icon name="arrow-down" />
      </Button>
    </nav>
  );
}
