// Chat models for the tests. They pass each request on to the scripted model on the loopback.
import * as vscode from "vscode";

const MODELS = { "haiku-9": "Haiku 9", "sonnet-4.5": "Sonnet 4.5", "sonnet-5": "Sonnet 5" };

export function activate() {
  const url = vscode.workspace.getConfiguration().get("acme.url");
  vscode.lm.registerLanguageModelChatProvider("acme", {
    provideLanguageModelChatInformation: () => (url ? Object.entries(MODELS).map(describe) : []),
    provideTokenCount: async (_model, text) => Math.ceil(text.length / 4),
    async provideLanguageModelChatResponse({ id }, messages, { tools }, progress) {
      const body = JSON.stringify({ model: id, messages: messages.flatMap(toOpenAi), tools });
      const response = await fetch(`${url}/chat/completions`, { method: "POST", body });
      if (!response.ok) throw toError(await response.json());
      for (const part of partsOf(await response.text())) progress.report(part);
    },
  });
}

function describe([id, name]) {
  const limits = { maxInputTokens: 100_000, maxOutputTokens: 16_000, capabilities: { toolCalling: true } };
  // As Copilot's models do, these have VS Code ask for the user's consent.
  return { id, name, family: id, version: "1", requiresAuthorization: true, ...limits };
}

function toOpenAi({ role, content }, index) {
  const text = content
    .flatMap((part) => part.content ?? part)
    .map(({ value }) => value ?? "")
    .join("");
  if (role === vscode.LanguageModelChatMessageRole.Assistant) return { role: "assistant", content: text };
  if (index > 0)
    return { role: content[0].callId ? "tool" : "user", tool_call_id: content[0].callId, content: text };
  const [, system, prompt] = /^<instructions>\n(.*?)\n<\/instructions>\n\n(.*)$/s.exec(text);
  return [
    { role: "system", content: system },
    { role: "user", content: prompt },
  ];
}

/** The script says what to throw: one of VS Code's own errors by its code, or one with a name, as Copilot makes them. */
function toError({ code, name = "Error", message }) {
  if (code) return vscode.LanguageModelError[code](message);
  return Object.assign(new vscode.LanguageModelError(message), { name });
}

function partsOf(stream) {
  const deltas = [...stream.matchAll(/^data: (\{.*)$/gm)].map(
    ([, json]) => JSON.parse(json).choices[0].delta,
  );
  const pieces = deltas.flatMap((delta) => delta.tool_calls ?? []);
  const calls = pieces
    .filter(({ id }) => id)
    .map(({ id, index, function: { name } }) => {
      const json = pieces.filter((piece) => piece.index === index).map((piece) => piece.function.arguments);
      return new vscode.LanguageModelToolCallPart(id, name, JSON.parse(json.join("")));
    });
  return [
    ...deltas.flatMap(({ content }) => (content ? new vscode.LanguageModelTextPart(content) : [])),
    ...calls,
  ];
}
