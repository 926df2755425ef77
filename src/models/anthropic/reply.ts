import type Anthropic from "@anthropic-ai/sdk";
import { ModelError } from "../error";
import type { Reply, Tokens } from "../model";

export function toReply(message: Anthropic.Message): Reply {
  const tokens = tokensOf(message.usage);
  // A call goes back only together with its result, and an empty text block cannot go back at all.
  const blocks = message.content.filter((block) =>
    block.type === "tool_use"
      ? message.stop_reason === "tool_use"
      : block.type !== "text" || block.text.trim(),
  );
  const reply = {
    text: blocks.map((block) => (block.type === "text" ? block.text : "")).join(""),
    toolCalls: blocks
      .filter((block) => block.type === "tool_use")
      .map(({ id, name, input }) => ({ id, name, input })),
    tokens,
    raw: blocks,
  };

  switch (message.stop_reason) {
    // A paused turn is a round of tools with none to run: sending it back lets the model go on.
    case "pause_turn":
    case "tool_use":
      return { ...reply, stop: "tools" };
    case "max_tokens":
      return { ...reply, stop: "cut_off" };
    case "refusal":
      return { ...reply, stop: "refused", text: reasonFor(message.stop_details) };
    case "model_context_window_exceeded":
      throw new ModelError("request", "The model's window filled up as it answered; choose less code.", {
        tokens,
      });
    case "schema_enforcement_failed":
      throw new ModelError("transient", "The model could not keep to the answer's shape.", { tokens });
    default:
      return { ...reply, stop: "answer" };
  }
}

export function tokensOf(usage: Partial<Anthropic.Usage> = {}): Tokens | undefined {
  if (usage.input_tokens === undefined || usage.output_tokens === undefined) return undefined;
  // No prompt is empty: zeros are a server's way of not counting.
  if (!usage.input_tokens && !usage.cache_read_input_tokens && !usage.cache_creation_input_tokens)
    return undefined;
  return {
    inputTokens: usage.input_tokens,
    cacheReadTokens: usage.cache_read_input_tokens ?? 0,
    cacheWriteTokens: usage.cache_creation_input_tokens ?? 0,
    outputTokens: usage.output_tokens,
  };
}

function reasonFor(details: Anthropic.RefusalStopDetails | null): string {
  const reason = details?.explanation ?? "The model declined, and gave no reason.";
  return details?.category ? `${reason} (category: ${details.category})` : reason;
}
