import { downloadAndUnzipVSCode } from "@vscode/test-electron";
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { cacheFolder } from "../../../src/models/embedded/cache";
import { messageOf } from "../../../src/run/run";
import { HAS_BROWSER } from "../../support/browser";
import { onPath } from "../../support/on-path";
import { codeServer } from "./code-server";
import { desktop } from "./desktop";
import type { Launcher } from "./vscode";

const CODE_SERVER = "code-server=4.114.0";
const CACHE = `${cacheFolder(process.env)}-test`;

/** Whichever VS Code can be found or fetched. With none, it says why; under `CI=true` that is a failure. */
export async function findVsCode(): Promise<Launcher | undefined> {
  const obstacles: string[] = [];
  for (const get of [getCodeServer, getDesktop]) {
    try {
      return await get();
    } catch (error) {
      obstacles.push(`- ${messageOf(error)}`);
    }
  }
  const why = `There is no VS Code to test the extension in:\n${obstacles.join("\n")}`;
  if (process.env.CI === "true") throw new Error(why);
  process.stderr.write(`${why}\nThose tests are skipped.\n`);
  return undefined;
}

async function getCodeServer(): Promise<Launcher> {
  if (!HAS_BROWSER) throw new Error("code-server needs Chromium or Chrome on the PATH.");
  const prefix = join(CACHE, "code-server");
  const cached = join(prefix, "bin", "code-server");
  const found = existsSync(cached) ? cached : onPath("code-server");
  if (found) return codeServer(found);

  const micromamba = onPath("micromamba");
  if (!micromamba)
    throw new Error("Neither code-server nor micromamba, which can install it, is on the PATH.");
  process.stderr.write(`Installing ${CODE_SERVER} in ${prefix}…\n`);
  await promisify(execFile)(micromamba, ["create", "-qy", "-p", prefix, "-c", "conda-forge", CODE_SERVER]);
  return codeServer(cached);
}

async function getDesktop(): Promise<Launcher> {
  if (process.platform === "linux" && !process.env.DISPLAY) {
    throw new Error("Desktop VS Code needs a display, such as xvfb-run gives.");
  }
  return desktop(await downloadAndUnzipVSCode({ cachePath: join(CACHE, "vscode") }));
}
