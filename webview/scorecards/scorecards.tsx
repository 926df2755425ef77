import type { VNode } from "preact";
import type { Entry } from "../../src/views/entries";
import { NothingYet } from "../parts/nothing-yet";
import type { Shape, Shelf } from "../shape";
import { Rail, Stepper } from "./navigation";
import "./scorecard.css";
import "./scorecards.css";

interface Props extends Pick<Shape, "Scorecard"> {
  shelves: Shelf[];
  entry: Entry | undefined;
}

export function Scorecards({ shelves, entry, Scorecard }: Props): VNode {
  if (!entry) return <NothingYet />;
  return (
    <div class="scorecards">
      <Rail shelves={shelves} current={entry.node} />
      <Stepper shelves={shelves} current={entry.node} />
      <Scorecard key={entry.node.id} entry={entry} />
    </div>
  );
}
