import type { Price, Tokens } from "./model";

/** Dollars per thousand: Anthropic's price, for when the list or the user gives none. */
const USUAL_FOR_SEARCHES = 10;

/** In dollars. Kept apart from `prices.ts`, so that a running meter does not load a megabyte of price data. */
export function costOf(tokens: Tokens, price: Price): number {
  const perMillion =
    tokens.inputTokens * price.input +
    tokens.cacheReadTokens * price.cacheRead +
    tokens.cacheWriteTokens * price.cacheWrite +
    tokens.outputTokens * price.output;
  return perMillion / 1_000_000 + ((tokens.searches ?? 0) * (price.searches ?? USUAL_FOR_SEARCHES)) / 1000;
}
