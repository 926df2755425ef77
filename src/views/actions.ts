import type { RunState } from "../run/state";
import { isTracked } from "./ledger";
import type { Entry } from "./entries";

/** What the user can do with a node, likeliest first. Each is the editor's command of the same name. */
export const ACTIONS = {
  applyFix: "Apply fix…",
  recheck: "Re-check",
  dismiss: "Dismiss…",
  restore: "Restore",
  goDeeper: "Go deeper…",
  prune: "Prune",
};
export type Action = keyof typeof ACTIONS;

export function actionsOn(state: RunState, entry: Entry): Action[] {
  const { header, end, dismissed } = state;
  const { node, ruling } = entry;
  if (header.shape !== "tree" || !ruling || ruling.provisional || ruling.outcome === "merged") return [];
  if (dismissed?.has(node.id)) return ["restore"];
  // Until its run has ended, a finding has no identity.
  const isFinding = !!end && isTracked(state, entry);
  const steerable = !header.recorded && header.request.method !== "recheck";
  const offered: Record<Action, boolean> = {
    applyFix: ruling.holds === "yes" && !!node.edits?.length,
    recheck: isFinding,
    dismiss: isFinding,
    restore: false,
    goDeeper: steerable,
    prune: steerable && ruling.outcome !== "pruned" && !isFinding,
  };
  return (Object.keys(ACTIONS) as Action[]).filter((action) => offered[action]);
}
