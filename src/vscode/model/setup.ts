import { commands, type SecretStorage, window } from "vscode";
import type { Settings } from "../../engine/engine";
import type { Inputs } from "../inputs";
import { notify } from "../notify";
import { readConfiguration } from "./configuration";
import { askKey, KEY_VARIABLES, Keys } from "./keys";
import { KEYED, pickProvider, type Provider, PROVIDERS } from "./providers";
import { type Remedy, remediesFor } from "./remedies";

/** The user's model and keys. Each flow resolves to whether it was carried through, and loads the engine only then. */
export class ModelSetup {
  private readonly keys: Keys;

  constructor(
    secrets: SecretStorage,
    private readonly inputs: Inputs,
  ) {
    this.keys = new Keys(secrets);
  }

  /** Chat models are looked for only if they would be used, since that wakes the extensions that have them. */
  async settings(): Promise<Settings> {
    const settings = await this.given();
    const provider = providerIn(settings);
    if (provider !== undefined && provider !== "vscode") return settings;
    const { chatModels } = await import("./chat/catalog");
    const { chatRoute } = await import("./chat/route");
    const looking = window.setStatusBarMessage("$(loading~spin) Looking for chat models…");
    const models = await chatModels();
    looking.dispose();
    if (models.length === 0 && !provider) return settings;
    // A plan counts requests, so a price by the token would lift the cap on calls and put a false one in its place.
    return { ...settings, price: undefined, chat: chatRoute(models, settings) };
  }

  /** For another process: the provider in use, and its key alone. It cannot reach the chat models, and says so. */
  async variables(): Promise<Record<string, string>> {
    const settings = await this.given();
    const provider = providerIn(settings) ?? "vscode";
    const key = provider !== "vscode" && settings.apiKeys?.[provider];
    return { COPPICE_PROVIDER: provider, ...(key && { [KEY_VARIABLES[provider]]: key }) };
  }

  /** Says what is wrong with the model, with the ways of putting it right. `retry` labels going on as things are. */
  async offerMending(fault: string, retry = "Try again"): Promise<boolean> {
    const buttons: Record<Remedy, [string, () => boolean | Promise<boolean>]> = {
      key: ["Set API key…", () => this.setApiKey()],
      model: ["Choose model…", () => this.chooseModel()],
      settings: ["Open settings", openSettings],
      retry: [retry, () => true],
    };
    const fitting = remediesFor(fault, providerIn(await this.given())).map((remedy) => buttons[remedy]);
    return (await notify("error", fault, Object.fromEntries(fitting))) ?? false;
  }

  async setApiKey(): Promise<boolean> {
    const provider = await pickProvider(
      { title: "Set API key", placeHolder: "Whose key is it?" },
      Promise.resolve(KEYED),
      providerIn(await this.given()),
    );
    if (!provider) return false;
    const key = await askKey(provider, "Leave it empty to clear the stored key.");
    if (key === undefined) return false;
    await this.keys.store(provider, key);
    window.setStatusBarMessage(`Coppice: API key ${key ? "stored" : "cleared"}`, 5000);
    return true;
  }

  async chooseModel(): Promise<boolean> {
    const { chooseModel } = await import("./choose/choose");
    const settings = await this.given();
    return chooseModel({ settings, current: providerIn(settings), keys: this.keys, inputs: this.inputs });
  }

  private async given(): Promise<Settings> {
    const apiKeys = await this.keys.stored();
    return { ...readConfiguration(), apiKeys, env: process.env, allowEmbedded: false, attended: true };
  }
}

/** The one that the user has set up, if any. */
function providerIn({ provider, baseUrl, apiKeys, env }: Settings): Provider | undefined {
  if (provider && provider in PROVIDERS) return provider as Provider;
  if (baseUrl) return "openai";
  return (apiKeys?.anthropic ?? env[KEY_VARIABLES.anthropic]?.trim()) ? "anthropic" : undefined;
}

function openSettings(): boolean {
  void commands.executeCommand("workbench.action.openSettings", "coppice.");
  return false;
}
