import type { Connection, ConnectOptions, Tier } from "./model";

export interface ModelSettings {
  provider?: string;
  model?: string;
  baseUrl?: string;
  /** Given explicitly, from the editor's secret storage. They win over the environment's. */
  apiKeys?: { anthropic?: string; openai?: string };
  /** Where keys and the cache folder are looked up. */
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

export declare function chooseModel(settings: ModelSettings): ModelChoice | undefined;
