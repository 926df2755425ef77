import type { SecretStorage } from "vscode";
import { askText } from "../inputs";
import { type Keyed, PROVIDERS } from "./providers";

export const KEY_VARIABLES: Record<Keyed, string> = {
  anthropic: "ANTHROPIC_API_KEY",
  openai: "OPENAI_API_KEY",
};

export class Keys {
  constructor(private readonly secrets: SecretStorage) {}

  async stored(): Promise<Record<Keyed, string | undefined>> {
    const get = (provider: Keyed): Thenable<string | undefined> => this.secrets.get(secretName(provider));
    return { anthropic: await get("anthropic"), openai: await get("openai") };
  }

  /** An empty key clears the stored one. */
  async store(provider: Keyed, key: string): Promise<void> {
    await (key ? this.secrets.store(secretName(provider), key) : this.secrets.delete(secretName(provider)));
  }
}

/** Not through `Inputs`, which would keep what was typed outside the secret storage. */
export async function askKey(
  provider: Keyed,
  ifEmpty: string,
  again?: { value: string; fault: string | undefined },
): Promise<string | undefined> {
  const { answer } = await askText({
    title: `${PROVIDERS[provider].label}: API key`,
    prompt: `The key is kept in VS Code's secret storage. ${ifEmpty}`,
    password: true,
    ...again,
  });
  return answer;
}

function secretName(provider: Keyed): string {
  return `apiKey.${provider}`;
}
