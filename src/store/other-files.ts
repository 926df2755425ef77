import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ifPresent } from "./disk";
import { journalIds } from "./journal";

/** The files under `.specs/` that belong to no run, relative to the workspace. */
export function otherFiles(root: string): string[] {
  const ofRuns = new Set([".specs/runs", ...journalIds(root).map((id) => `.specs/trees/${id}`)]);
  const walk = (folder: string): string[] =>
    (ifPresent(() => readdirSync(join(root, folder), { withFileTypes: true })) ?? []).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.name.startsWith(".") || ofRuns.has(path)) return [];
      return entry.isDirectory() ? walk(path) : [path];
    });
  return walk(".specs").sort();
}
