import type { Steered } from "../../src/run/events";
import { type rig, unwatched } from "./engine";

export function steered(action: Steered["action"], node?: string, text?: string): Steered {
  return { type: "steered", action, node, text };
}

/** The rig, with a way to steer a run that has ended. */
export function steerable(made: Awaited<ReturnType<typeof rig>>) {
  const { engine, root, settings } = made;
  const steer = async (id: string, steering: Steered) =>
    engine.start(engine.planResume({ root }, id, { options: {}, steering }, settings), unwatched());
  return { ...made, steer };
}
