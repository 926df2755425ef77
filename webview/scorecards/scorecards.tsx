import type { VNode } from "preact";
import type { Entry } from "../../src/views/entries";
import { NothingYet } from "../parts/nothing-yet";
import { Rail, Stepper } from "./navigation";
import { Scorecard } from "./scorecard";
import "./scorecards.css";

export function Scorecards({ entry }: { entry: Entry | undefined }): VNode {
  if (!entry) return <NothingYet />;
  return (
    <div class="scorecards">
      <Rail current={entry} />
      <Stepper current={entry} />
      <Scorecard key={entry.node.id} entry={entry} />
    </div>
  );
}
