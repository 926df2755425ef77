import type { ComponentChildren, VNode } from "preact";
import { usePage } from "../run";
import { useKept } from "../storage";
import "./fold.css";
import { Icon } from "./icon";

interface Props {
  summary: ComponentChildren;
  startsOpen?: boolean;
  /** With this, it is found as it was left after a reload. */
  keptAs?: string;
  children: ComponentChildren;
}

/** What is folded away is not rendered: most of a long run's prose is never looked at. */
export function Fold({ summary, startsOpen = false, keptAs, children }: Props): VNode {
  const { runKey } = usePage();
  const [open, setOpen] = useKept(keptAs && `${runKey}/fold/${keptAs}`, startsOpen);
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
