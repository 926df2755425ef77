import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../run/run";
import { codeOf } from "./disk";

export const JOURNAL_SUFFIX = ".jsonl";

export const specsDir = (root: string): string => join(root, ".specs");
export const runsDir = (root: string): string => join(specsDir(root), "runs");
export const treesDir = (root: string): string => join(specsDir(root), "trees");
export const journalPath = (root: string, id: string): string => join(runsDir(root), id + JOURNAL_SUFFIX);

/** What belongs to this machine alone. It is safe to delete when nothing runs. */
export function localPath(
  root: string,
  kind: "pins" | "units" | "accounts" | "drafts" | "locks" | "traces",
  name: string,
): string {
  return join(runsDir(root), ".local", kind, name);
}

/** Findings describe unfixed bugs and quote the source, so the folders that hold them keep themselves out of git. */
export function prepareFolders(root: string): void {
  for (const folder of [runsDir(root), treesDir(root)]) {
    const ignoreFile = join(folder, ".gitignore");
    try {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
      if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, "*\n");
    } catch (error) {
      throw new InputError(
        `Runs are kept in ${specsDir(root)}, which has to be a folder that can be written (${codeOf(error) ?? "unknown cause"}).`,
      );
    }
  }
}
