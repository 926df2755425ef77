import type { FunctionComponent } from "preact";
import type { Node } from "../src/run/records";
import type { Entry } from "../src/views/entries";
import type { RunView } from "./run";

/** Nodes that are listed together, best first. */
export interface Shelf {
  title: string;
  items: { node: Node; name?: string; score?: string }[];
}

/** All that differs between the shapes of run. */
export interface Shape {
  shelvesOf: (run: RunView) => Shelf[];
  /** Set in the header, beneath the status. */
  Progress?: FunctionComponent;
  Result: FunctionComponent;
  Scorecard: FunctionComponent<{ entry: Entry }>;
}
