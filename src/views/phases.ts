import type { RunState } from "../run/state";

export interface PhaseStep {
  name: string;
  /** `halted` is where a run that has not finished came to a stop. */
  status: "done" | "going" | "halted" | "ahead";
}

/** Where a run stands among its phases. */
export function phasesOf({ phase, phases: { begun, ahead }, end }: RunState): PhaseStep[] {
  const names = [...begun];
  // A replay passes through the early phases again, while the later ones are still on record.
  const before = names.slice(0, Math.max(0, names.indexOf(phase)));
  const status = end ? (end.failure ? "halted" : "done") : "going";
  return [
    ...before.map((name) => ({ name, status: "done" }) as const),
    ...(begun.has(phase) ? [{ name: phase, status } as const] : []),
    ...(status === "done" ? [] : ahead).map((name) => ({ name, status: "ahead" }) as const),
  ];
}
