import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import "./fold.css";
import { Icon } from "./icon";

interface Props {
  summary: ComponentChildren;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** What is folded away is not rendered: most of a long run's prose is never looked at. */
export function Fold({ summary, startsOpen = false, children }: Props): VNode {
  const [open, setOpen] = useState(startsOpen);
  return (
    <details class="fold" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name={open ? "chevron-down" : "chevron-right"} />
        {summary}
      </summary>
      {open && <div class="stack">{children}</div>}
    </details>
  );
}
