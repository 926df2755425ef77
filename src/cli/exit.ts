import { InputError } from "../run/run";
import type { RunState } from "../run/state";
import { faultsOf } from "../views/faults";

export const EXIT = { finished: 0, needsAttention: 1, wrongInput: 2, resumable: 3, interrupted: 130 };

/** The least severity that each word of `--fail-on` stands for. */
export const FAIL_ON = { low: 1, high: 2, critical: 3 };

export function exitCodeOf(state: RunState, failOn?: keyof typeof FAIL_ON): number {
  if (!state.end) return EXIT.resumable;
  const { status, failure } = state.end;
  if (!failure) return failOn && fails(state, FAIL_ON[failOn]) ? EXIT.needsAttention : EXIT.finished;
  if (status === "ESCALATED") return EXIT.needsAttention;
  if (status === "STOPPED") return EXIT.interrupted;
  return status === "EARLY_STOP" || failure.reason === "setup" ? EXIT.wrongInput : EXIT.resumable;
}

/** A tree has no legend until it has begun. */
export function checkSeverity({ header, legend }: RunState): void {
  if (legend ? !legend.groups.some(({ id }) => id.endsWith("serious")) : header.shape !== "tree")
    throw new InputError(
      "This run gives nothing a severity, so --fail-on can say nothing of it. Leave that out.",
    );
}

/** A change is not failed for what was there before it. */
function fails(state: RunState, severity: number): boolean {
  checkSeverity(state);
  return faultsOf(state).some(
    ({ node, ruling }) =>
      !state.dismissed?.has(node.id) && !ruling?.before && (ruling?.severity ?? 0) >= severity,
  );
}
