import { costOf } from "../models/cost";
import { type ModelInfo, type ModelRequest, NO_TOKENS, type Tokens } from "../models/model";
import { WEB_LIMITS } from "../models/web";
import type { Usage } from "../run/records";
import { CHARS_PER_TOKEN } from "./material";

/** What providers add around a request, such as their instructions on tools. */
const WRAPPING_TOKENS = 1000;
const FASTEST_TOKENS_PER_SECOND = 200;
/** A generous guess. No setting bounds the results of a search. */
const SEARCH_TOKENS = 10_000;

/** The most that a request can use: a token for each byte, all at the dearest rate, and the longest answer. */
export function worstCase(model: ModelInfo, request: ModelRequest, prompt?: Tokens): Tokens {
  const tokens = { ...(prompt ?? dearestPrompt(model, request)), outputTokens: request.maxTokens };
  return request.web && !request.mustAnswer ? withBrowsing(tokens) : tokens;
}

function dearestPrompt(model: ModelInfo, request: ModelRequest): Tokens {
  const input = Math.min(model.window, Buffer.byteLength(JSON.stringify(request)) + WRAPPING_TOKENS);
  const writeIsDearer = model.price && model.price.cacheWrite > model.price.input;
  return { ...NO_TOKENS, [writeIsDearer ? "cacheWriteTokens" : "inputTokens"]: input };
}

/** After each use of a web tool, the model reads everything again: its prompt, from the cache, and all results so far. */
function withBrowsing(tokens: Tokens): Tokens {
  const { searches, fetches, pageTokens } = WEB_LIMITS;
  const uses = searches + fetches;
  const results = searches * SEARCH_TOKENS + fetches * pageTokens;
  const prompt = tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens;
  return {
    ...tokens,
    inputTokens: tokens.inputTokens + (results * (uses + 1)) / 2,
    cacheReadTokens: tokens.cacheReadTokens + prompt * uses,
    searches,
  };
}

/** A request that the user broke off. Its whole reservation would leave too little for the resume that follows a stop. */
export function stoppedAfter(seconds: number, request: ModelRequest): Tokens {
  return {
    ...NO_TOKENS,
    inputTokens: Math.ceil(JSON.stringify(request).length / CHARS_PER_TOKEN),
    outputTokens: Math.min(request.maxTokens, Math.ceil(seconds * FASTEST_TOKENS_PER_SECOND)),
  };
}

/** `assumed` is charged when the provider reported nothing. A request that was turned away is not a call. */
export function usageOf(
  { price, ownCount }: ModelInfo,
  reported: Tokens | undefined,
  assumed: Tokens,
): Usage {
  const { searches, ...tokens } = reported ?? assumed;
  return {
    calls: Object.values(tokens).some(Boolean) ? 1 : 0,
    ...tokens,
    costUsd: price ? costOf({ ...tokens, searches }, price) : null,
    estimated: !reported || (ownCount ?? false) || (price?.estimated ?? false),
  };
}
