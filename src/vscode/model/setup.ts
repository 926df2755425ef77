import { type SecretStorage, window } from "vscode";
import type { Settings } from "../../engine/engine";
import { type Inputs, required } from "../inputs";
import { notify } from "../notify";
import { type ModelConfiguration, readConfiguration, saveModel } from "./configuration";
import { pickProvider, type Provider, PROVIDERS } from "./providers";

const CHOOSE = "Choose model";

/** The user's model and keys. Each flow resolves to whether it was carried through. */
export class ModelSetup {
  constructor(
    private readonly secrets: SecretStorage,
    private readonly inputs: Inputs,
  ) {}

  async settings(): Promise<Settings> {
    const { provider, model, baseUrl, concurrency } = readConfiguration();
    const apiKeys = { anthropic: await this.keyOf("anthropic"), openai: await this.keyOf("openai") };
    return { provider, model, baseUrl, concurrency, apiKeys, env: process.env, allowEmbedded: false };
  }

  /** Says what is wrong with the model, with the two ways of putting it right. */
  async offerMending(fault: string): Promise<boolean> {
    const buttons = { "Set API key…": () => this.setApiKey(), "Choose model…": () => this.chooseModel() };
    return (await notify("error", fault, buttons)) ?? false;
  }

  async setApiKey(): Promise<boolean> {
    const provider = await pickProvider("Set API key", "Whose key is it?", providerInUse());
    if (!provider) return false;
    const key = await askKey(provider, "Leave it empty to clear the stored key.");
    if (key === undefined) return false;
    await (key ? this.secrets.store(secretName(provider), key) : this.secrets.delete(secretName(provider)));
    window.setStatusBarMessage(`Coppice: API key ${key ? "stored" : "cleared"}`, 5000);
    return true;
  }

  /** Nothing is saved until the last step, so that a cancel leaves the model that was working. */
  async chooseModel(): Promise<boolean> {
    const current = providerInUse();
    const provider = await pickProvider(CHOOSE, "Which model should Coppice use?", current);
    if (!provider) return false;
    const { model, baseUrl } = provider === current ? readConfiguration() : {};
    const before = { provider, model, baseUrl };
    const chosen = await (provider === "anthropic" ? this.askClaude(before) : this.askServer(before));
    if (!chosen) return false;

    const key = await askKey(provider, await this.emptyKeyMeans(provider));
    if (key === undefined) return false;
    if (key) await this.secrets.store(secretName(provider), key);
    await saveModel(chosen);
    for (const name of ["claude", "server", "server model"]) this.inputs.forget(name);
    return true;
  }

  private async askClaude(before: ModelConfiguration): Promise<ModelConfiguration | undefined> {
    const model = await this.inputs.ask("claude", {
      title: CHOOSE,
      prompt: "A Claude model for every step. Leave it empty to let Coppice choose one for each.",
      value: before.model,
    });
    return model === undefined ? undefined : { ...before, model: model || undefined };
  }

  private async askServer(before: ModelConfiguration): Promise<ModelConfiguration | undefined> {
    const baseUrl = await this.inputs.ask("server", {
      title: CHOOSE,
      prompt: "The server's base URL, which usually ends in /v1.",
      placeHolder: "http://localhost:11434/v1",
      value: before.baseUrl,
      check: (text) =>
        /^https?:\/\//i.test(text) && URL.canParse(text) ? undefined : "Begin with http:// or https://.",
    });
    if (baseUrl === undefined) return undefined;
    const model = await this.inputs.ask("server model", {
      title: CHOOSE,
      prompt: "The model's name, as the server knows it.",
      value: before.model,
      check: required("Name a model."),
    });
    return model === undefined ? undefined : { ...before, baseUrl, model };
  }

  private async emptyKeyMeans(provider: Provider): Promise<string> {
    if (await this.keyOf(provider)) return "Leave it empty to use the stored key.";
    return provider === "anthropic"
      ? "Leave it empty to use ANTHROPIC_API_KEY."
      : "Leave it empty if the server needs none.";
  }

  private keyOf(provider: Provider): Thenable<string | undefined> {
    return this.secrets.get(secretName(provider));
  }
}

function providerInUse(): Provider | undefined {
  const { provider, baseUrl } = readConfiguration();
  if (provider === "anthropic" || provider === "openai") return provider;
  return baseUrl === undefined ? undefined : "openai";
}

function secretName(provider: Provider): string {
  return `apiKey.${provider}`;
}

/** Not through `Inputs`, which would keep what was typed outside the secret storage. */
async function askKey(provider: Provider, ifEmpty: string): Promise<string | undefined> {
  const key = await window.showInputBox({
    title: `${PROVIDERS[provider].label}: API key`,
    prompt: `The key is kept in VS Code's secret storage. ${ifEmpty}`,
    password: true,
    ignoreFocusOut: true,
  });
  return key?.trim();
}
