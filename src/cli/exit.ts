import type { Ending } from "../run/events";

export const EXIT = { finished: 0, escalated: 1, wrongInput: 2, resumable: 3, interrupted: 130 };

export function exitCodeOf({ status, failure }: Ending): number {
  if (!failure) return EXIT.finished;
  if (status === "ESCALATED") return EXIT.escalated;
  if (status === "STOPPED") return EXIT.interrupted;
  return status === "EARLY_STOP" || failure.reason === "setup" ? EXIT.wrongInput : EXIT.resumable;
}
