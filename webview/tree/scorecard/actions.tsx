import type { VNode } from "preact";
import { ACTIONS, actionsOn } from "../../../src/views/actions";
import type { Entry } from "../../../src/views/entries";
import { isExported, post } from "../../host";
import { Button } from "../../parts/toolkit";
import { usePage } from "../../run";
import { Dismissed } from "../dismissed";

export function Actions({ entry }: { entry: Entry }): VNode {
  const actions = actionsOn(usePage().state, entry);
  return (
    <>
      <Dismissed entry={entry} />
      {actions.length > 0 && !isExported && (
        <div class="row" role="group" aria-label="Actions">
          {actions.map((action) => (
            <Button
              key={action}
              appearance={action === "applyFix" ? "primary" : "secondary"}
              onClick={() => post({ type: "act", action, node: entry.node.id })}
            >
              {ACTIONS[action]}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
