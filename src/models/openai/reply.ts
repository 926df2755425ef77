import type OpenAI from "openai";
import type { Reply, Tokens, ToolCall } from "../model";

/** A chunk as compatible servers send it, which the SDK's own collector is too strict for. */
interface Chunk {
  choices?: { delta?: Delta; finish_reason?: string | null }[] | null;
  usage?: Partial<OpenAI.CompletionUsage> | null;
}

interface Delta {
  content?: string | null;
  refusal?: string | null;
  reasoning_content?: string | null;
  tool_calls?: CallPiece[] | null;
}

type CallPiece = Partial<OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall>;

export async function readReply(stream: AsyncIterable<Chunk>, onStart: () => void): Promise<Reply> {
  const chunks: Chunk[] = [];
  for await (const chunk of stream) {
    if (chunks.length === 0) onStart();
    chunks.push(chunk);
  }

  const choices = chunks.flatMap((chunk) => chunk.choices ?? []);
  const finish = choices.findLast((choice) => choice.finish_reason)?.finish_reason;
  if (!finish || finish === "error" || finish === "abort") throw new Error("the stream ended early");

  const joined = (field: Exclude<keyof Delta, "tool_calls">): string =>
    choices.map(({ delta }) => delta?.[field] ?? "").join("");
  const refusal = joined("refusal");
  const reply = {
    text: joined("content"),
    toolCalls: [],
    tokens: tokensOf(chunks.findLast((chunk) => chunk.usage)?.usage),
    // Some reasoning models refuse to go on after a tool call unless they get this back.
    raw: joined("reasoning_content") || undefined,
  };
  if (refusal || finish === "content_filter") {
    return {
      ...reply,
      stop: "refused",
      text: refusal || "The provider's content filter stopped the answer.",
    };
  }
  if (finish === "length") return { ...reply, stop: "cut_off" };

  // Some servers finish with "stop" even when there are calls.
  const toolCalls = assemble(choices.flatMap(({ delta }) => delta?.tool_calls ?? []));
  return { ...reply, toolCalls, stop: toolCalls.length > 0 ? "tools" : "answer" };
}

function assemble(pieces: CallPiece[]): ToolCall[] {
  const calls: { index?: number; id?: string; name: string; json: string }[] = [];
  for (const { index, id, function: part } of pieces) {
    // Some servers give every call the same index, or none, so a new id also starts a call.
    const open = calls.findLast((call) => call.index === index && (!id || call.id === id));
    if (open) open.json += part?.arguments ?? "";
    else calls.push({ index, id, name: part?.name ?? "", json: part?.arguments ?? "" });
  }
  return calls.map(({ id, name, json }, place) => ({ id: id ?? `call_${place}`, name, input: parse(json) }));
}

/** Broken arguments are passed on as text, so that the tool's own check can tell the model what is wrong. */
function parse(json: string): unknown {
  try {
    return JSON.parse(json || "{}");
  } catch {
    return json;
  }
}

function tokensOf(usage: Chunk["usage"]): Tokens | undefined {
  // No prompt is empty: a zero is a server's way of not counting.
  if (!usage?.prompt_tokens) return undefined;
  const { prompt_tokens: prompt, completion_tokens: completion, total_tokens: total } = usage;
  const cacheReadTokens = usage.prompt_tokens_details?.cached_tokens ?? 0;
  const cacheWriteTokens = usage.prompt_tokens_details?.cache_write_tokens ?? 0;
  return {
    inputTokens: Math.max(0, prompt - cacheReadTokens - cacheWriteTokens),
    cacheReadTokens,
    cacheWriteTokens,
    // Some servers count reasoning, which is paid for as output, only in the total.
    outputTokens: Math.max(completion ?? 0, (total ?? 0) - prompt),
  };
}
