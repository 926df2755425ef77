import { window } from "vscode";
import type { Settings } from "../../../engine/engine";
import { listOffers, SetupError } from "../../../engine/model-choice";
import type { Offer } from "../../../models/model";
import type { Inputs } from "../../inputs";
import { askKey, KEY_VARIABLES } from "../keys";
import type { Keyed } from "../providers";
import { remediesFor } from "../remedies";
import { TITLE } from "./models";

export const ADDRESS_INPUT = "server";

export interface Reached {
  offers: Offer[];
  baseUrl?: string;
  /** Empty, to go on with the key that there is, or with none. */
  key?: string;
}

/** Asks for an address and a key until the provider accepts them. A fault is shown in the box that can mend it. */
export async function reach(
  provider: Keyed,
  settings: Settings,
  inputs: Inputs,
): Promise<Reached | undefined> {
  let { baseUrl } = settings;
  let key = "";
  let fault: string | undefined;
  for (;;) {
    const keyIsWrong = fault !== undefined && remediesFor(fault, provider).includes("key");
    if (provider === "openai" && !keyIsWrong) {
      baseUrl = await askAddress(inputs, settings.baseUrl, fault);
      if (baseUrl === undefined) return undefined;
      fault = undefined;
    }
    const typed = await askKey(provider, emptyKeyMeans(provider, settings), { value: key, fault });
    if (typed === undefined) return undefined;
    key = typed;
    const apiKeys = key ? { [provider]: key } : settings.apiKeys;
    try {
      const offers = await whileBusy((signal) =>
        listOffers({ ...settings, provider, baseUrl, apiKeys }, signal),
      );
      return offers && { offers, baseUrl, key };
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      fault = error.message;
    }
  }
}

function askAddress(inputs: Inputs, saved?: string, fault?: string): Promise<string | undefined> {
  return inputs.ask(ADDRESS_INPUT, {
    title: TITLE,
    prompt: "The server's base URL, which usually ends in /v1.",
    placeHolder: "http://localhost:11434/v1",
    value: saved,
    fault,
    check: (text) =>
      /^https?:\/\//i.test(text) && URL.canParse(text) ? undefined : "Begin with http:// or https://.",
  });
}

function emptyKeyMeans(provider: Keyed, { apiKeys, env }: Settings): string {
  const variable = KEY_VARIABLES[provider];
  if (apiKeys?.[provider]) return "Leave it empty to use the stored key.";
  if (env[variable]?.trim()) return `Leave it empty to use ${variable}.`;
  return provider === "openai" ? "Leave it empty if the server needs none." : "";
}

/** Escape breaks the work off, and gives `undefined`. */
async function whileBusy<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
  const cancel = new AbortController();
  const list = window.createQuickPick();
  Object.assign(list, {
    title: TITLE,
    placeholder: "Asking for its models…",
    busy: true,
    ignoreFocusOut: true,
  });
  list.onDidHide(() => cancel.abort());
  list.show();
  try {
    const result = await work(cancel.signal);
    return cancel.signal.aborted ? undefined : result;
  } catch (error) {
    if (cancel.signal.aborted) return undefined;
    throw error;
  } finally {
    list.dispose();
  }
}
