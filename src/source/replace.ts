import { chmodSync, existsSync, mkdirSync, rmdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../run/run";
import { listed } from "../run/words";

export interface Content {
  bytes: Buffer;
  /** For a file that has to be made. One that is there keeps its own. */
  mode?: number;
}

/** `null` is a file that is not there. */
export interface Replacement {
  path: string;
  before: Content | null;
  after: Content | null;
}

/** Writes all of the files, or else puts back those that it has written and throws an `InputError`. */
export function replaceFiles(root: string, replacements: Replacement[]): void {
  const folders = missingFolders(root, replacements);
  // Deletions come last, as a file that is made again has lost its owner and its other names.
  const ordered = replacements.toSorted((a, b) => Number(!a.after) - Number(!b.after));
  for (const [index, { path, after }] of ordered.entries()) {
    try {
      put(join(root, path), after);
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException;
      const isUntouched = !after || syscall === "mkdir" || (syscall === "open" && code !== "ENOSPC");
      const stuck = rollBack(root, ordered.slice(0, isUntouched ? index : index + 1));
      removeEmpty(root, folders);
      const cause = code === "ENOSPC" ? "the disk is full" : (code ?? "unknown cause");
      const outcome =
        stuck.length > 0 ? `and ${listed(stuck)} could not be put back` : "so nothing was changed";
      throw new InputError(`${path} cannot be written (${cause}), ${outcome}.`);
    }
  }
}

/** Returns the paths that could not be put back. */
function rollBack(root: string, done: Replacement[]): string[] {
  return done.toReversed().flatMap(({ path, before }) => {
    try {
      put(join(root, path), before);
      return [];
    } catch {
      return [path];
    }
  });
}

function put(file: string, content: Content | null): void {
  if (!content) {
    rmSync(file, { force: true });
    return;
  }
  if (existsSync(file)) {
    // Written over and only then cut short, so that on a full disk there is still room for the old bytes.
    writeFileSync(file, content.bytes, { flag: "r+" });
    truncateSync(file, content.bytes.length);
    return;
  }
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content.bytes, { flag: "wx" });
  if (content.mode !== undefined) chmodSync(file, content.mode & 0o777);
}

/** The folders that hold these files, each before the one that it lies in. */
export function foldersOf(files: { path: string }[]): string[] {
  const above = (path: string): string[] =>
    dirname(path) === "." ? [] : [dirname(path), ...above(dirname(path))];
  return [...new Set(files.flatMap(({ path }) => above(path)))].sort((a, b) => b.length - a.length);
}

export function missingFolders(root: string, files: { path: string }[]): string[] {
  return foldersOf(files).filter((folder) => !existsSync(join(root, folder)));
}

export function removeEmpty(root: string, folders: string[]): void {
  for (const folder of folders) {
    try {
      rmdirSync(join(root, folder));
    } catch {
      // Something else is in it.
    }
  }
}
