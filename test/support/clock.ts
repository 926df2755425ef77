import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";
import { afterAll, beforeAll, vi } from "vitest";

/**
 * Stops the clock for a whole file. Test by test would not do: undici runs all its time-outs from one timer, which
 * stays on the clock that it was first set on.
 */
export function useFakeClock(): void {
  beforeAll(() => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date", "performance"] });
    // Vitest leaves `node:timers/promises` on the real clock.
    vi.spyOn(timers, "setTimeout").mockImplementation(sleep);
    syncBuiltinESMExports();
  });
  afterAll(() => {
    vi.useRealTimers();
    vi.mocked(timers.setTimeout).mockRestore();
    syncBuiltinESMExports();
  });
}

function sleep<T>(ms?: number, value?: T, { signal }: { signal?: AbortSignal } = {}): Promise<T> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    setTimeout(resolve, ms, value);
  });
}

/** Lets time go by, a second at a time so that sockets are served in between. */
export async function pass(seconds: number, until = () => false): Promise<void> {
  for (let passed = 0; passed < seconds && !until(); passed++) await vi.advanceTimersByTimeAsync(1000);
}

/** The seconds that a line of progress says the run will wait, if it is about a wait. */
export function waitIn(progress: string): number | undefined {
  const seconds = /again in (\d+) s/.exec(progress)?.[1];
  return seconds === undefined ? undefined : Number(seconds);
}

/** As `onProgress`, it lets each wait go by that the run announces. One that is not announced never ends. */
export function sitOut(progress: string): void {
  const seconds = waitIn(progress);
  if (seconds !== undefined) setImmediate(() => vi.advanceTimersByTime(1000 * seconds + 1));
}
