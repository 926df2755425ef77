import { halves, textOf, writtenText, type Protocol, type Said } from "./protocol";
import { citationsOf, searchesIn, webBlocks } from "./web";

const ERROR_TYPES: Record<number, string> = {
  400: "invalid_request_error",
  401: "authentication_error",
  403: "permission_error",
  404: "not_found_error",
  429: "rate_limit_error",
  529: "overloaded_error",
};

export const anthropic: Protocol = {
  read: (body) => ({
    protocol: "anthropic",
    system: textOf(body.system),
    canUseTools: body.tools?.length > 0 && body.tool_choice?.type !== "none",
  }),

  events(said, { body, turns }, tokens) {
    const usage = tokens && {
      input_tokens: tokens.inputTokens,
      cache_read_input_tokens: tokens.cacheReadTokens,
      cache_creation_input_tokens: tokens.cacheWriteTokens,
      output_tokens: 1,
    };
    const message = { id: "msg_1", type: "message", role: "assistant", model: body.model, content: [] };
    const searches = tokens?.searches ?? searchesIn(said.web);
    const used = said.web && { server_tool_use: { web_search_requests: searches } };
    const begun = [
      { type: "message_start", message: { ...message, stop_reason: null, usage: usage ?? {} } },
      ...[...webBlocks(said.web, turns), ...blocks(said, turns)].flatMap(({ block, deltas }, index) => [
        { type: "content_block_start", index, content_block: block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ]),
    ];
    if ("drop" in said) return begun;
    return [
      ...begun,
      { type: "message_delta", delta: stop(said), usage: { output_tokens: tokens?.outputTokens, ...used } },
      { type: "message_stop" },
    ];
  },

  frame: (event) => `event: ${(event as { type: string }).type}\ndata: ${JSON.stringify(event)}\n\n`,
  ending: "",
  error: (status, message) => ({
    type: "error",
    error: { type: ERROR_TYPES[status] ?? "api_error", message },
  }),
  badKey: (key) => anthropic.error(401, `Invalid API key: ${key}`),
  model: (id) => ({
    type: "model",
    id,
    lifecycle: "active",
    max_input_tokens: 200_000,
    max_tokens: 64_000,
    capabilities: { structured_outputs: { supported: true } },
  }),
  defaultModels: ["claude-opus-5-6", "claude-sonnet-5-6", "claude-haiku-5-5"],
};

function blocks(said: Said, turns: number): { block: object; deltas: object[] }[] {
  if ("refusal" in said || "paused" in said) return [];
  if ("tools" in said) {
    return said.tools.map(({ name, input }, index) => ({
      block: { type: "tool_use", id: `toolu_${turns}_${index}`, name, input: {} },
      deltas: halves(JSON.stringify(input)).map((part) => ({ type: "input_json_delta", partial_json: part })),
    }));
  }
  const deltas = halves(writtenText(said)).map((text) => ({ type: "text_delta", text }));
  const block = { type: "text", text: "" };
  const cited = citationsOf(said.web);
  if (cited.length === 0) return [{ block, deltas }];
  // A citation cuts the text into blocks, wherever it falls.
  return deltas.map((delta, index) => ({ block, deltas: index === 0 ? [delta] : [...cited, delta] }));
}

function stop(said: Said): object {
  if ("tools" in said) return { stop_reason: "tool_use" };
  if ("paused" in said) return { stop_reason: "pause_turn" };
  if ("cutOff" in said) return { stop_reason: "max_tokens" };
  if (!("refusal" in said)) return { stop_reason: "end_turn" };
  return {
    stop_reason: "refusal",
    stop_details: { type: "refusal", category: "cyber", explanation: "I can't help with that." },
  };
}
