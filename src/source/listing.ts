import ignore, { type Ignore } from "ignore";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

export const MAX_LISTED = 20_000;

const NOT_SOURCE = [
  ...[".git", ".specs", "node_modules", "__pycache__", ".venv"],
  ...["*.lock", "*-lock.json", "*-lock.yaml", "go.sum", "*.min.js", "*.min.css", "*.map"],
];

interface Rules {
  /** Of the ignore file: empty, or ending in `/`. */
  folder: string;
  patterns: Ignore;
}

/** The project's own files, shallowest first: nothing that git ignores, and no dependency, lock file or link. */
export async function listFiles(root: string): Promise<string[]> {
  const rulesIn = async (folder: string, file: string): Promise<Rules> => ({
    folder,
    patterns: ignore().add(await readFile(join(root, folder, file), "utf8").catch(() => "")),
  });
  const notSource = ignore().add(NOT_SOURCE);
  const files: string[] = [];
  const folders = [{ folder: "", above: [await rulesIn("", ".git/info/exclude")] }];
  for (const { folder, above } of folders) {
    if (files.length >= MAX_LISTED) break;
    const rules = [...above, await rulesIn(folder, ".gitignore")];
    const entries = await readdir(join(root, folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder + entry.name + (entry.isDirectory() ? "/" : "");
      if (!ignore.isPathValid(path) || notSource.ignores(path) || isIgnored(path, rules)) continue;
      if (entry.isDirectory()) folders.push({ folder: path, above: rules });
      else if (entry.isFile()) files.push(path);
    }
  }
  return files.slice(0, MAX_LISTED);
}

/** The deepest file that speaks of the path decides. */
function isIgnored(path: string, rules: Rules[]): boolean {
  const verdicts = rules.map(({ folder, patterns }) => patterns.test(path.slice(folder.length)));
  return verdicts.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}
