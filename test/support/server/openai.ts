import { halves, textOf, writtenText, type Message, type Protocol, type Said } from "./protocol";

export const openai: Protocol = {
  read: (body) => ({
    protocol: "openai",
    system: textOf(body.messages.find(({ role }: Message) => role === "system")?.content),
    canUseTools: body.tools?.length > 0 && body.tool_choice !== "none",
  }),

  events(said, { body, turns }, tokens) {
    const head = { id: "chatcmpl-1", object: "chat.completion.chunk", model: body.model };
    const chunk = (delta: object, reason: string | null = null) => ({
      ...head,
      choices: [{ index: 0, delta, finish_reason: reason }],
    });
    const begun = [{ role: "assistant" }, ...deltas(said, turns)].map((delta) => chunk(delta));
    if ("drop" in said) return begun;

    const finished = [...begun, chunk({}, finishReason(said))];
    if (!tokens || !body.stream_options?.include_usage) return finished;
    const usage = {
      prompt_tokens: tokens.inputTokens + tokens.cacheReadTokens + tokens.cacheWriteTokens,
      prompt_tokens_details: {
        cached_tokens: tokens.cacheReadTokens,
        cache_write_tokens: tokens.cacheWriteTokens,
      },
      completion_tokens: tokens.outputTokens,
    };
    return [...finished, { ...head, choices: [], usage }];
  },

  frame: (event) => `data: ${JSON.stringify(event)}\n\n`,
  ending: "data: [DONE]\n\n",
  error: (status, message) => ({
    error: { message, type: status < 500 ? "invalid_request_error" : "server_error", code: null },
  }),
  badKey: (key) => ({
    error: {
      message: `Incorrect API key provided: ${key}.`,
      type: "invalid_request_error",
      code: "invalid_api_key",
    },
  }),
  model: (id) => ({ object: "model", id, context_length: 128_000 }),
  defaultModels: ["test-model"],
};

function deltas(said: Said, turns: number): object[] {
  if ("refusal" in said) return [{ refusal: "I can't help with that." }];
  if (!("tools" in said)) return halves(writtenText(said)).map((content) => ({ content }));
  return said.tools
    .flatMap(({ name, input }, index) => [
      { index, id: `call_${turns}_${index}`, type: "function", function: { name, arguments: "" } },
      ...halves(JSON.stringify(input)).map((part) => ({ index, function: { arguments: part } })),
    ])
    .map((call) => ({ tool_calls: [call] }));
}

function finishReason(said: Said): string {
  if ("tools" in said) return "tool_calls";
  return "cutOff" in said ? "length" : "stop";
}
