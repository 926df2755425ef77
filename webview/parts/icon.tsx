import type { VNode } from "preact";
import type { Outcome } from "../../src/run/records";
import "./icon.css";

export type Tone = "info" | "good" | "warning" | "error" | "quiet";

export interface Sign {
  /** A codicon's name. */
  name: string;
  tone?: Tone;
}

/** Icons only ever repeat the words beside them, so screen readers skip them. */
export function Icon({ name, tone }: Sign): VNode {
  return <span class={`icon codicon codicon-${name}`} data-tone={tone} aria-hidden="true" />;
}

/** As in the sidebar. */
export const OUTCOME_SIGNS: Record<Outcome, Sign> = {
  advances: { name: "circle-large-filled", tone: "good" },
  kept: { name: "circle-large", tone: "info" },
  blocked: { name: "question", tone: "warning" },
  pruned: { name: "circle-slash", tone: "quiet" },
  merged: { name: "git-merge", tone: "quiet" },
};
