import { execSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { connectTo } from "../mcp/client";
import { startNode, terminal } from "../support/cli";
import { FINDINGS } from "../support/scripted-model";
import { PROJECT, workspace } from "../support/workspace";

/** Offline and with an empty cache, so that an install which needs another package fails. */
function npm(cwd: string, words: string): string {
  const env = { PATH: process.env.PATH, HOME: workspace(), npm_config_cache: workspace() };
  return execSync(`npm ${words} --offline --loglevel error`, { cwd, env, encoding: "utf8" }).trim();
}

/** Packs a copy without its scripts, since `prepare` would rebuild the `dist` that other tests are running. */
function installFromTarball(): string {
  const manifest = JSON.parse(readFileSync(join(PROJECT, "package.json"), "utf8"));
  const copy = workspace({ "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  for (const path of [".npmignore", "dist", "presets"]) {
    cpSync(join(PROJECT, path), join(copy, path), { recursive: true });
  }
  const home = workspace({ "package.json": "{}" });
  npm(home, `install "${join(copy, npm(copy, "pack"))}"`);
  return join(home, "node_modules/coppice", manifest.bin.coppice);
}

test("installed from a tarball, with no other package, it audits, exports a page and serves MCP", async () => {
  const cli = installFromTarball();
  const { root, env } = await terminal();
  const run = (...args: string[]) => startNode(root, [cli, ...args], env).done;

  expect(await run("audit", "src/cart.ts", "--effort", "quick")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(FINDINGS.remove.title),
  });
  expect(await run("show", "last", "--format", "html")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("</html>"),
  });
  const { call } = await connectTo([cli, "mcp"], root, env);
  const thought = { thought: "First.", thoughtNumber: 1, totalThoughts: 2, nextThoughtNeeded: true };
  expect(await call("sequentialthinking", thought)).toMatchObject({ thoughtHistoryLength: 1 });
});
