import { type QuickPickItem, window } from "vscode";

export type Provider = "anthropic" | "openai";

export const PROVIDERS: Record<Provider, QuickPickItem> = {
  anthropic: { label: "Anthropic", detail: "Claude, with your API key" },
  openai: {
    label: "OpenAI-compatible server",
    detail: "OpenAI, OpenRouter, or a local server such as Ollama, llama.cpp or LM Studio",
  },
};

/** The provider in use comes first. */
export async function pickProvider(
  title: string,
  placeHolder: string,
  current: Provider | undefined,
): Promise<Provider | undefined> {
  const order: Provider[] = current === "openai" ? ["openai", "anthropic"] : ["anthropic", "openai"];
  const items = order.map((provider) => ({
    ...PROVIDERS[provider],
    provider,
    description: provider === current ? "in use" : undefined,
  }));
  return (await window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true }))?.provider;
}
