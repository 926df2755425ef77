import ignore, { type Ignore } from "ignore";
import { readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { findWorkspace } from "./git";

export const MAX_LISTED = 20_000;

export const DEPENDENCIES = ["node_modules", "__pycache__", ".venv"];
export const LOCK_FILES = ["*.lock", "*-lock.json", "*-lock.yaml", "go.sum"];
export const MINIFIED = ["*.min.js", "*.min.css"];
const NOT_SOURCE = [".specs", "*.map", ...DEPENDENCIES, ...LOCK_FILES, ...MINIFIED];

/** A file, or a folder that was not entered, whose path ends in `/`. */
export interface Entry {
  path: string;
  kind: "file" | "link" | "ignored" | "pruned" | "unreadable";
}

/** What one ignore file says of a workspace path. */
type Rules = (path: string) => ReturnType<Ignore["test"]>;

/** The project's own files, shallowest first: nothing that git ignores, and no dependency, lock file or link. */
export async function listFiles(root: string): Promise<string[]> {
  const notSource = ignore().add(NOT_SOURCE);
  const above = [rulesOf(await patternsIn(root, ".git/info/exclude"), "")];
  const files: string[] = [];
  for await (const { path, kind } of walk(root, "", above, (path) => notSource.ignores(path))) {
    if (kind === "file" && files.push(path) === MAX_LISTED) break;
  }
  return files;
}

/** All that is in a folder (empty, or ending in `/`). The user has named it, so no rule hides it as a whole. */
export async function* walkNamed(
  root: string,
  folder: string,
  prunes: (path: string) => boolean,
): AsyncGenerator<Entry> {
  const top = findWorkspace(root);
  const inRepository = relative(top, root)
    .split(sep)
    .filter(Boolean)
    .map((name) => `${name}/`);
  const steps = [...inRepository, ...(folder.match(/[^/]+\//g) ?? [])];
  const files = [
    ".git/info/exclude",
    ...steps.map((_, depth) => `${steps.slice(0, depth).join("")}.gitignore`),
  ];
  const above: Rules[] = [];
  for (const [index, file] of files.entries()) {
    const down = steps.slice(Math.max(0, index - 1)).join("");
    const rules = rulesOf(sparing(down, await patternsIn(top, file)), "");
    above.push((path) => rules(down + path.slice(folder.length)));
  }
  yield* walk(root, folder, above, prunes);
}

/** Without the patterns that hide a whole folder, such as `dist` and `dist/*`. */
function sparing(folder: string, patterns: string[]): string[] {
  if (!ignore.isPathValid(folder)) return patterns;
  // A lone star with exceptions to it is a list of what to keep.
  const listsKept = !ignore().add(patterns).ignores(folder);
  return patterns.filter(
    (pattern) => (listsKept && pattern === "*") || !ignore().add(pattern).ignores(`${folder}\0`),
  );
}

async function* walk(
  root: string,
  start: string,
  outer: Rules[],
  prunes: (path: string) => boolean,
): AsyncGenerator<Entry> {
  const folders = [{ folder: start, above: outer }];
  for (const { folder, above } of folders) {
    const rules = [...above, rulesOf(await patternsIn(root, `${folder}.gitignore`), folder)];
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => undefined);
    if (!entries) yield { path: folder, kind: "unreadable" };
    for (const entry of entries?.sort((a, b) => (a.name < b.name ? -1 : 1)) ?? []) {
      if (entry.name.toLowerCase() === ".git") continue;
      const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (!ignore.isPathValid(path)) yield { path, kind: "unreadable" };
      else if (prunes(path)) yield { path, kind: "pruned" };
      else if (isIgnored(path, rules)) yield { path, kind: "ignored" };
      else if (entry.isDirectory()) folders.push({ folder: path, above: rules });
      else yield { path, kind: entry.isFile() ? "file" : entry.isSymbolicLink() ? "link" : "unreadable" };
    }
  }
}

async function patternsIn(root: string, file: string): Promise<string[]> {
  return (await readFile(join(root, file), "utf8").catch(() => "")).split(/\r?\n/);
}

function rulesOf(patterns: string[], folder: string): Rules {
  const rules = ignore({ allowRelativePaths: true }).add(patterns);
  return (path) => rules.test(path.slice(folder.length));
}

/** The deepest file that speaks of the path decides. */
function isIgnored(path: string, rules: Rules[]): boolean {
  const verdicts = rules.map((test) => test(path));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
