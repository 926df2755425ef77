import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { onTestFinished } from "vitest";

export const PROJECT = join(import.meta.dirname, "../..");

type Files = Record<string, string | Uint8Array>;

/** A folder with these files, which is removed when the test ends. */
export function workspace(files: Files = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "coppice-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}

export function write(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function copyExample(to: string): string {
  const filter = (path: string) => ![".specs", "node_modules"].includes(basename(path));
  cpSync(join(PROJECT, "examples/shop"), to, { recursive: true, filter });
  return to;
}

export function exampleWorkspace(): string {
  return copyExample(workspace());
}
