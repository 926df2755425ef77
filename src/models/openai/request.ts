import type OpenAI from "openai";
import { systemWithShape } from "../describe-shape";
import { answerLimit, type Feature } from "../fallbacks";
import type { Facts } from "../listed";
import type { JsonSchema, ModelRequest, Reply, Turn } from "../model";
import { openingText, plainTranscript } from "../transcript";

type Message = OpenAI.ChatCompletionMessageParam;

/** Tools and schema mode are never sent together: most local servers would let the schema rule out a call. */
export function toParams(
  request: ModelRequest,
  { id, info }: Facts,
  without: ReadonlySet<Feature>,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const withTools = request.tools.length > 0 && !request.mustAnswer && !without.has("tools");
  const conversation: Message[] = withTools
    ? [{ role: "user", content: openingText(request) }, ...request.turns.flatMap(toMessages)]
    : plainTranscript(request);
  // The older name comes first, since a server that does not know the newer one ignores it and writes on.
  const limit = without.has("max_tokens") ? "max_completion_tokens" : "max_tokens";
  // OpenAI enforces a schema only in strict mode.
  const { schema } = request;
  const format = without.has("strict") ? { schema } : { schema: withBareRefs(schema), strict: true };

  return {
    model: id,
    stream: true,
    messages: [{ role: "system", content: systemWithShape(request) }, ...conversation],
    [limit]: answerLimit(request, info, without),
    ...(!without.has("stream_options") && { stream_options: { include_usage: true } }),
    ...(withTools && { tools: request.tools.map((tool) => ({ type: "function", function: { ...tool } })) }),
    ...(!withTools &&
      !without.has("schema") && {
        response_format: { type: "json_schema", json_schema: { name: "answer", ...format } },
      }),
  };
}

/** Strict mode allows nothing beside a reference. The descriptions that go are in the system prompt as well. */
function withBareRefs(schema: JsonSchema): JsonSchema {
  const bare = (_key: string, value: { $ref?: unknown } | null): unknown =>
    typeof value?.$ref === "string" ? { $ref: value.$ref } : value;
  return JSON.parse(JSON.stringify(schema, bare)) as JsonSchema;
}

function toMessages(turn: Turn): Message[] {
  switch (turn.from) {
    case "user":
      return [{ role: "user", content: turn.text }];
    case "model":
      return [replyMessage(turn.reply)];
    case "tools":
      return turn.results.map(({ id, text }) => ({ role: "tool", tool_call_id: id, content: text }));
  }
}

function replyMessage({ text, toolCalls, raw }: Reply): Message {
  const calls = toolCalls.map(({ id, name, input }) => ({
    id,
    type: "function" as const,
    function: { name, arguments: JSON.stringify(input) },
  }));
  return {
    role: "assistant",
    content: text,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...(typeof raw === "string" && { reasoning_content: raw }),
  };
}
