import type { Price, Tokens } from "./model";

/** In dollars. Kept apart from `prices.ts`, so that a running meter does not load a megabyte of price data. */
export function costOf(tokens: Tokens, price: Price): number {
  const perMillion =
    tokens.inputTokens * price.input +
    tokens.cacheReadTokens * price.cacheRead +
    tokens.cacheWriteTokens * price.cacheWrite +
    tokens.outputTokens * price.output;
  return perMillion / 1_000_000;
}
