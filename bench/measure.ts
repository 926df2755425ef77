import { availableParallelism, loadavg } from "node:os";

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export const load = () => `load ${loadavg()[0].toFixed(1)} on ${availableParallelism()} cores`;

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Each kind's samples. They take turns to go first, so that whatever else the machine does falls on all alike. */
export async function inTurns<T>(rounds: number, kinds: (() => Promise<T>)[]): Promise<T[][]> {
  const samples = kinds.map((): T[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const offset of kinds.keys()) {
      const kind = (round + offset) % kinds.length;
      samples[kind].push(await kinds[kind]());
    }
  }
  return samples;
}
