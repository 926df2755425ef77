/** For each model, by the minute. Cache reads do not count as input. */
export interface PerMinute {
  requests: number;
  input: number;
  output: number;
}

const KINDS = ["requests", "input", "output"] as const;

/** Buckets that hold a minute's allowance, and refill steadily. Times are in simulated seconds. */
export class RateLimits {
  private readonly buckets = new Map<string, PerMinute & { at: number }>();

  constructor(private readonly limits: PerMinute) {}

  /** Takes a request's share and returns 0, or else returns the seconds until there would be room for it. */
  admit(model: string, input: number, now: number): number {
    const bucket = this.refilled(model, now);
    // Output is charged as it is written, so a request needs only that some is left.
    const needs = { requests: 1, input: Math.min(input, this.limits.input), output: 1 };
    const wait = Math.max(...KINDS.map((kind) => (60 * (needs[kind] - bucket[kind])) / this.limits[kind]));
    if (wait > 0) return Math.ceil(wait);
    bucket.requests--;
    bucket.input -= input;
    return 0;
  }

  wrote(model: string, output: number, now: number): void {
    this.refilled(model, now).output -= output;
  }

  private refilled(model: string, now: number): PerMinute {
    const bucket = this.buckets.get(model) ?? { ...this.limits, at: now };
    for (const kind of KINDS)
      bucket[kind] = Math.min(this.limits[kind], bucket[kind] + (this.limits[kind] * (now - bucket.at)) / 60);
    bucket.at = now;
    this.buckets.set(model, bucket);
    return bucket;
  }
}
