import { realpathSync, statSync } from "node:fs";
import { findWorkspace, METHODS } from "../engine/commands";
import type { Settings } from "../engine/engine";
import type { Options } from "../run/events";
import { InputError } from "../run/run";

/** As commander hands them over. A method's own options come beside these. */
export interface Flags extends Omit<Settings, "env" | "apiKeys" | "chat" | "allowEmbedded"> {
  json?: boolean;
  format?: string;
  workspace?: string;
  context?: string[];
  answer?: string;
  estimate?: boolean;
  yes?: boolean;
}

export function rootOf({ workspace }: Flags): string {
  if (workspace === undefined) return findWorkspace(process.cwd());
  if (!statSync(workspace, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${workspace} is not a folder.`);
  return realpathSync(workspace);
}

/** `maxCalls` becomes `--max-calls`. */
export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function optionsOf(flags: Flags): Options {
  const declared = Object.values(METHODS).flatMap(({ options }) => Object.keys(options.shape));
  return Object.fromEntries(Object.entries(flags).filter(([key]) => declared.includes(key)));
}

/** The flags that say which models to use, and where. A journal holds none of them. */
export function modelFlagsOf(flags: Flags): Partial<Settings> {
  const { provider, model, deepModel, balancedModel, fastModel, judgeModels, baseUrl, window, price } = flags;
  return { provider, model, deepModel, balancedModel, fastModel, judgeModels, baseUrl, window, price };
}

export function settingsOf(flags: Flags): Settings {
  const { concurrency, trace } = flags;
  return { ...modelFlagsOf(flags), concurrency, trace, env: process.env, allowEmbedded: true };
}
