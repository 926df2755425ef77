import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "../endpoint";
import { ModelError } from "../error";
import { cacheFolder } from "./cache";
import type { Runtime } from "./llama";

const PACKAGE = "node-llama-cpp";

/** From beside Coppice if the user installed it there, else from where scripts/embedded-runtime.js puts it. */
export async function loadRuntime(env: Environment): Promise<Runtime> {
  try {
    return (await import(PACKAGE)) as Runtime;
  } catch {
    const entry = join(cacheFolder(env), "runtime", "node_modules", PACKAGE, "dist", "index.js");
    if (existsSync(entry)) return (await import(pathToFileURL(entry).href)) as Runtime;
    const script = join(realpathSync(process.argv[1] ?? "."), "../../scripts/embedded-runtime.js");
    throw new ModelError(
      "setup",
      `The embedded model's runtime is not installed. Run \`node "${script}"\`; or set ANTHROPIC_API_KEY; or give --base-url and --model.`,
    );
  }
}
