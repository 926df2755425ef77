import { createHash } from "node:crypto";

export const MOST_BREAKPOINTS = 4;
const LEAST_TOKENS = 1024;
const LOOK_BACK = 20;
const LIFE_SECONDS = 300;

type Block = { cache_control?: unknown };

export interface Body {
  model: string;
  max_tokens: number;
  tools?: Block[];
  tool_choice?: unknown;
  output_config?: { format?: unknown };
  system?: string | Block[];
  messages: { role: string; content: string | Block[] }[];
}

export interface Prompt {
  inputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  /** To be called as the response begins. Until then, no other request can read what this one writes. */
  publish(now: number): void;
}

export function tokensIn(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 3.5);
}

/** Each block with all that comes before it, in the order tools, answer schema, system, messages. */
export function prefixesOf(body: Body): { hash: string; tokens: number; breakpoint: boolean }[] {
  const blocks = (content: string | Block[] = []) =>
    typeof content === "string" ? [{ text: content }] : content;
  const all = [
    ...(body.tools ?? []),
    { format: body.output_config?.format },
    ...blocks(body.system),
    // A change of tool choice keeps the tools and the system prompt, and loses the messages.
    { choice: body.tool_choice },
    ...body.messages.flatMap(({ role, content }) => blocks(content).map((block) => ({ role, ...block }))),
  ] as Block[];
  const hash = createHash("sha256").update(body.model);
  let tokens = 0;
  return all.map(({ cache_control, ...block }) => ({
    hash: hash.update(JSON.stringify(block)).copy().digest("hex"),
    tokens: (tokens += tokensIn(block)),
    breakpoint: cache_control !== undefined,
  }));
}

/** Anthropic's prompt cache. Times are in simulated seconds. */
export class PromptCache {
  private readonly usedAt = new Map<string, number>();

  lookUp(body: Body, now: number): Prompt {
    const prefixes = prefixesOf(body);
    const marks = prefixes.flatMap(({ breakpoint, tokens }, index) =>
      breakpoint && tokens >= LEAST_TOKENS ? index : [],
    );
    const hit = prefixes.findLast(
      ({ hash }, index) =>
        marks.some((mark) => index <= mark && mark - index < LOOK_BACK) &&
        now - (this.usedAt.get(hash) ?? -Infinity) < LIFE_SECONDS,
    );
    const read = hit?.tokens ?? 0;
    const cached = prefixes[marks.at(-1) ?? -1]?.tokens ?? 0;
    return {
      cacheReadTokens: read,
      cacheWriteTokens: cached - read,
      inputTokens: prefixes.at(-1)!.tokens - cached,
      publish: (at) => {
        for (const { hash } of [...marks.map((mark) => prefixes[mark]), ...(hit ? [hit] : [])])
          this.usedAt.set(hash, at);
      },
    };
  }
}
