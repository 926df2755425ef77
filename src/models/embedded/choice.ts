import { existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { endpointFor, type Endpoint, type Environment } from "../endpoint";
import { ModelError } from "../error";
import { shownName } from "../names";
import type { Route } from "../route";
import { cacheFolder } from "./cache";
import { defaultModel, DEFAULTS, thisMachine } from "./defaults";

export interface Weights {
  file: string;
  /** Where to get the file, if it is not there yet. */
  source?: Endpoint;
}

/** No part may start with a dot, so a name cannot lead out of the cache. */
const HUB_NAME = /^hf:(\w[\w.-]*\/\w[\w.-]*)((?:\/\w[\w.+-]*)+\.gguf)$/i;

export function isEmbeddedName(model: string): boolean {
  return /^hf:|\.gguf$/i.test(model);
}

export function chooseEmbedded(given: string | undefined, env: Environment): Route {
  const model = given ?? defaultModel(thisMachine());
  const weights = /^hf:/i.test(model) ? onHub(model, env) : onDisk(model);
  return {
    provider: "embedded",
    usual: weights.file,
    destination: "this machine",
    nearby: true,
    download: announce(model, weights),
    connect: async (options) => (await import("./provider")).connect(weights, env, options),
  };
}

function onDisk(path: string): Weights {
  // No shell expands a tilde in `--model=~/…`.
  const file = resolve(path.replace(/^~(?=[\\/])/, homedir));
  if (existsSync(file) && statSync(file).isFile()) return { file };
  throw new ModelError(
    "setup",
    `There is no model file at ${path}; give a GGUF file's path, or a name such as hf:owner/repo/file.gguf.`,
  );
}

function onHub(name: string, env: Environment): Weights {
  const [, repo, path] = HUB_NAME.exec(name) ?? [];
  if (!repo || !path) {
    throw new ModelError("setup", `"${name}" does not name one file; write it as hf:owner/repo/file.gguf.`);
  }
  const file = resolve(join(cacheFolder(env), "models", repo, path));
  if (existsSync(file)) return { file };
  const hub = (env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
  return { file, source: endpointFor(`${hub}/${repo}/resolve/main${path}`, env.HF_TOKEN?.trim(), env) };
}

function announce(model: string, { file, source }: Weights): string | undefined {
  if (!source) return undefined;
  const gb = Object.values(DEFAULTS).find(({ name }) => name === model)?.gb;
  const size = gb ? `${gb} GB` : "often several GB";
  return `The model ${shownName(file)} (${size}) will be downloaded once, from ${source.url.host} to ${dirname(file)}.`;
}
