import { exec, execFile } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { PROJECT } from "../../support/workspace";

const NOT_SOURCE = new Set([
  ".git",
  "node_modules",
  join("bench", "peers", "node_modules"),
  "dist",
  "test-results",
]);

/** Runs `npm run package` on a copy of the project, since its build empties `dist/` and other tests are using that. */
export async function packageIn(copy: string): Promise<{ vsix: string; cli: string }> {
  cpSync(PROJECT, copy, { recursive: true, filter: (path) => !NOT_SOURCE.has(relative(PROJECT, path)) });
  symlinkSync(join(PROJECT, "node_modules"), join(copy, "node_modules"), "junction");
  // Without its pre-script, which would install through the link.
  await promisify(exec)("npm run package --ignore-scripts", { cwd: copy });
  return { vsix: join(copy, "coppice.vsix"), cli: join(copy, "dist", "cli.js") };
}

/** The extension that gives VS Code chat models. It has none until `acme.url` is set. */
export function packageChatExtension(folder: string): Promise<string> {
  return packageExtension(join(import.meta.dirname, "chat-extension"), join(folder, "chat-extension.vsix"));
}

export async function packageExtension(cwd: string, vsix: string): Promise<string> {
  const vsce = join(PROJECT, "node_modules/@vscode/vsce/vsce");
  const flags = ["--no-dependencies", "--allow-missing-repository", "--skip-license", "--out", vsix];
  await promisify(execFile)(process.execPath, [vsce, "package", ...flags], { cwd });
  return vsix;
}
