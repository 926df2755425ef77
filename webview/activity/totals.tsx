import type { VNode } from "preact";
import type { Span } from "../../src/views/activity/clock";
import { type Sum, sumOf, totalsOf } from "../../src/views/activity/steps";
import { FigureHeads, Figures } from "./figures";

export function Totals({ spans, priced }: { spans: Span[]; priced: boolean }): VNode {
  const all = sumOf(spans);
  const cells = ({ usage, failures }: Sum): VNode => (
    <>
      <td class="figure">{usage.calls.toLocaleString("en-US")}</td>
      {all.failures > 0 && <td class="figure">{failures > 0 && failures.toLocaleString("en-US")}</td>}
      <Figures usage={usage} priced={priced} />
    </>
  );
  return (
    <table class="totals" aria-label="Totals by role and model">
      <thead>
        <tr>
          <th scope="col">Role and model</th>
          <th scope="col" class="figure">
            Calls
          </th>
          {all.failures > 0 && (
            <th scope="col" class="figure">
              Failed
            </th>
          )}
          <FigureHeads priced={priced} />
        </tr>
      </thead>
      <tbody>
        {totalsOf(spans).map((total) => (
          <tr key={total.role + total.model}>
            <th scope="row">
              <span class="role">{roleName(total.role)}</span> <span class="muted">{total.model}</span>
            </th>
            {cells(total)}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">In all</th>
          {cells(all)}
        </tr>
      </tfoot>
    </table>
  );
}

/** Keeps the hyphen of "meta-judge". */
export function roleName(role: string): string {
  return role.charAt(0).toUpperCase() + role.slice(1);
}
