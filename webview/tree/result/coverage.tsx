import type { VNode } from "preact";
import { UNIT_WORDS, unitsOf } from "../../../src/views/tree/coverage";
import { Fold } from "../../parts/fold";
import { usePage } from "../../run";

/** Which parts of a large target the run has looked at, and which it left out. */
export function Coverage(): VNode | null {
  const { state } = usePage();
  const { coverage } = state.request;
  if (!coverage) return null;
  return (
    <Fold summary={<h2>Coverage</h2>}>
      <ul>
        {unitsOf(state).map(({ id, title, status, why, reusedFrom }) => (
          <li key={id}>
            <code>{title}</code>{" "}
            <span class="muted">
              {[UNIT_WORDS[status], reusedFrom && `reused from ${reusedFrom}`, why]
                .filter(Boolean)
                .join(" · ")}
            </span>
          </li>
        ))}
        {coverage.leftOut.map(({ why, count, paths }) => (
          <li key={why}>
            Left out as {why} ({count}):{" "}
            <span class="muted">{[...paths, ...(count > paths.length ? ["…"] : [])].join(", ")}</span>
          </li>
        ))}
      </ul>
    </Fold>
  );
}
