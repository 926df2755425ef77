/** A chat-completions request as a page that a person or a model can read and answer. */
export function requestText({ messages, tools = [], tool_choice }) {
  const offered = tool_choice === "none" ? [] : tools.map((tool) => tool.function);
  const toolList = offered.map(
    ({ name, description, parameters }) =>
      `- ${name}: ${description} Input: ${JSON.stringify(parameters.properties)}`,
  );
  const howToCall = 'To use tools, answer with only {"tool_calls": [{"name": "…", "input": {…}}]}.';
  const sections = [
    ...(offered.length > 0 ? [["tools", [...toolList, howToCall].join("\n")]] : []),
    ...messages.map(({ role, content, tool_calls = [] }) => [
      role,
      [content ?? "", ...tool_calls.map(({ function: call }) => `${call.name}(${call.arguments})`)]
        .join("\n")
        .trim(),
    ]),
  ];
  return sections.map(([name, text]) => `======== ${name} ========\n${text}\n`).join("\n");
}
