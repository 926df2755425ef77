import { chooseEmbedded, isEmbeddedName } from "./embedded/choice";
import { endpointFor } from "./endpoint";
import { ModelError } from "./error";
import type { Connection, ConnectOptions, Tier } from "./model";
import { everyTier, shownName } from "./names";

export interface ModelSettings {
  provider?: string;
  model?: string;
  baseUrl?: string;
  /** Given explicitly, from the editor's secret storage. They win over the environment's. */
  apiKeys?: { anthropic?: string; openai?: string };
  /** Where keys, the proxy and the cache folder are looked up. */
  env: Record<string, string | undefined>;
  /** False in the editor, whose package does not carry the runtime. */
  allowEmbedded: boolean;
}

export interface ModelChoice {
  provider: "anthropic" | "openai" | "embedded";
  /** Safe to show: never a path. */
  names: Record<Tier, string>;
  /** Where the user's code will be sent, in plain words. */
  destination: string;
  /** A sentence on what connecting will download, if anything. */
  download?: string;
  connect(options: ConnectOptions): Promise<Connection>;
}

const CLAUDE = { deep: "claude-opus-5-6", balanced: "claude-sonnet-5-6", fast: "claude-haiku-5-5" };

/** Makes no network call and loads no SDK, so a door can show the choice before anything leaves the machine. */
export function chooseModel(given: ModelSettings): ModelChoice | undefined {
  const settings = filledIn(given);
  const provider = settings.provider ?? impliedProvider(settings);
  switch (provider) {
    case undefined:
      return undefined;
    case "anthropic":
      return chooseAnthropic(settings);
    case "openai":
      return chooseOpenAi(settings);
    case "embedded":
      if (settings.allowEmbedded) return chooseEmbedded(settings.model, settings.env);
      throw new ModelError(
        "setup",
        "The embedded model runs only on the command line; here, give an API key or a local server's base URL.",
      );
    default:
      throw new ModelError("setup", `There is no provider "${provider}"; use anthropic, openai or embedded.`);
  }
}

/** A blank setting or variable is how people unset one. */
function filledIn({ provider, model, baseUrl, apiKeys, env, allowEmbedded }: ModelSettings): ModelSettings {
  const first = (...values: (string | undefined)[]): string | undefined =>
    values.map((value) => value?.trim()).find(Boolean);
  return {
    provider: first(provider)?.toLowerCase(),
    model: first(model),
    baseUrl: first(baseUrl),
    apiKeys: {
      anthropic: first(apiKeys?.anthropic, env.ANTHROPIC_API_KEY),
      openai: first(apiKeys?.openai, env.OPENAI_API_KEY),
    },
    env,
    allowEmbedded,
  };
}

function impliedProvider({ model, baseUrl, apiKeys, allowEmbedded }: ModelSettings): string | undefined {
  if (baseUrl) return "openai";
  if (model && isEmbeddedName(model)) return "embedded";
  if (apiKeys?.anthropic) return "anthropic";
  if (!allowEmbedded) return undefined;
  if (!model) return "embedded";
  throw new ModelError(
    "setup",
    `Nothing says where "${model}" runs; set ANTHROPIC_API_KEY, or give the base URL of the server that has it.`,
  );
}

function chooseAnthropic({ model, baseUrl, apiKeys, env }: ModelSettings): ModelChoice {
  if (!apiKeys?.anthropic) throw missingKey("Anthropic", "ANTHROPIC_API_KEY");
  const endpoint = endpointFor(baseUrl ?? "https://api.anthropic.com", apiKeys.anthropic, env);
  const names = model ? everyTier(model) : CLAUDE;
  return {
    provider: "anthropic",
    names,
    destination: endpoint.url.host,
    connect: async (options) => (await import("./anthropic/provider")).connect(endpoint, names, options),
  };
}

function chooseOpenAi({ model, baseUrl, apiKeys, env }: ModelSettings): ModelChoice {
  const endpoint = endpointFor(baseUrl ?? "https://api.openai.com", apiKeys?.openai, env);
  if (!model) {
    throw new ModelError("setup", `No model is set; name one that ${endpoint.url.host} serves.`);
  }
  if (!baseUrl && !endpoint.key) throw missingKey("OpenAI", "OPENAI_API_KEY");
  return {
    provider: "openai",
    names: everyTier(shownName(model)),
    destination: endpoint.url.host,
    connect: async (options) => (await import("./openai/provider")).connect(endpoint, model, options),
  };
}

function missingKey(provider: string, variable: string): ModelError {
  return new ModelError(
    "setup",
    `${provider} needs an API key; set ${variable}, or enter one in the editor.`,
  );
}
