import type { VNode } from "preact";
import type { Conclusion } from "../../../src/run/records";
import { Actions } from "../../parts/actions";
import { Evidence } from "../../parts/evidence";
import { Field } from "../../parts/fields";
import { Lead } from "../../parts/lead";
import { NodeTitle } from "../../parts/node-title";
import { Items, Prose } from "../../prose/prose";

/** The pick and the case for it, then what the reader needs in order to disagree. */
export function Advice({ conclusion }: { conclusion: Conclusion }): VNode {
  const { pick, why, citations, runnerUp, ifNothingChanges, wouldFlip } = conclusion;
  return (
    <>
      <Lead kicker="The pick" title={pick ? <NodeTitle id={pick} /> : "Change nothing"}>
        <Prose text={why} />
        <Evidence citations={citations} />
        {pick && <Actions node={pick} only="implement" />}
      </Lead>
      <dl class="fields">
        {runnerUp && (
          <Field term="Runner-up">
            <NodeTitle id={runnerUp} />
          </Field>
        )}
        <Field term="If nothing changes">
          <Prose text={ifNothingChanges} />
        </Field>
        {wouldFlip.length > 0 && (
          <Field term="What would flip it">
            <ul>
              <Items texts={wouldFlip} />
            </ul>
          </Field>
        )}
      </dl>
    </>
  );
}
