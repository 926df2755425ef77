// How one file or link gets into the copy.
import { isUtf8 } from "node:buffer";
import { constants, type Stats } from "node:fs";
import {
  chmod,
  copyFile,
  readFile,
  readlink,
  realpath,
  stat,
  symlink,
  utimes,
  writeFile,
} from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { movedPath, movedText, type Moves } from "./places";

/** Where installers write absolute paths: launchers, activation scripts, editable installs and pnpm's notes. */
const HOLDS_PATHS =
  /[\\/]((\.?bin|Scripts)[\\/][^\\/]+|pyvenv\.cfg|_+editable_[^\\/]*\.py|\.modules\.yaml|\.pnpm-workspace-state[^\\/]*)$|\.(pth|egg-link)$/;
const LARGEST_SCRIPT = 1024 * 1024;

/** Shares the file's blocks where the file system can. Its time is kept, since build tools go by it. */
export async function cloneFile(from: string, to: string, { atimeMs, mtimeMs }: Stats): Promise<void> {
  await copyFile(from, to, constants.COPYFILE_FICLONE | constants.COPYFILE_EXCL);
  await utimes(to, atimeMs / 1000, mtimeMs / 1000);
}

/** A file of a dependency, with any path that an installer wrote in it made to lead into the copy. */
export async function cloneInstalled(from: string, to: string, stats: Stats, moves: Moves): Promise<void> {
  if (HOLDS_PATHS.test(to) && stats.size <= LARGEST_SCRIPT) {
    const bytes = await readFile(from);
    const text = isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : "";
    const moved = movedText(moves, text);
    if (moved !== text) {
      await writeFile(to, moved, { flag: "wx" });
      return chmod(to, stats.mode);
    }
  }
  return cloneFile(from, to, stats);
}

/** Where the link `from` is to lead in the copy: to the copy of its target if there is one, or else where it led. */
async function targetOf(from: string, moves: Moves): Promise<{ path: string; isCopied: boolean }> {
  const named = resolve(dirname(from), await readlink(from));
  const moved = movedPath(moves, named) ?? movedPath(moves, await realpath(from).catch(() => named));
  return { path: moved ?? named, isCopied: moved !== undefined };
}

/** What makes the link's copy, as often as it is needed. */
export async function linkMaker(from: string, to: string, moves: Moves): Promise<() => Promise<void>> {
  const { path, isCopied } = await targetOf(from, moves);
  if (process.platform !== "win32")
    return () => symlink(isCopied ? relative(dirname(to), path) || "." : path, to);
  // Windows lets anyone make a junction, but not everyone a link to a file.
  const stats = await stat(from);
  if (stats.isDirectory()) return () => symlink(path, to, "junction");
  return () => symlink(path, to, "file").catch(() => cloneFile(from, to, stats));
}
