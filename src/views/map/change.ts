import type { RunState } from "../../run/state";
import { entriesOf } from "../entries";
import type { Spot } from "./spot";
import { treeSpots } from "./tree";

export function changeSpots(state: RunState): Spot[] {
  return treeSpots(state, entriesOf(state), []);
}
