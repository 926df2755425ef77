import type { VNode } from "preact";
import { usePage } from "../run";

/** A run that could not look must never read as one that found nothing. */
export function NothingYet(): VNode {
  const { end, legend } = usePage().state;
  const subject = legend?.subject ?? "result";
  return (
    <p class="empty">
      {end
        ? `The run did not get as far as a first ${subject}.`
        : `Each ${subject} appears here as it is written.`}
    </p>
  );
}
