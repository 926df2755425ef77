import { createHash } from "node:crypto";

/** A number in (0, 1) that depends on its seeds alone, so that no draw depends on the order of requests. */
export function chance(...seeds: unknown[]): number {
  return (createHash("sha256").update(JSON.stringify(seeds)).digest().readUInt32BE() + 0.5) / 2 ** 32;
}

/** A log-normal factor with a median of 1. */
export function scatter(sigma: number, ...seeds: unknown[]): number {
  const normal = Math.sqrt(-2 * Math.log(chance(seeds, 1))) * Math.cos(2 * Math.PI * chance(seeds, 2));
  return Math.exp(sigma * normal);
}
