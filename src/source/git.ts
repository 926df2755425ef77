import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

/** The git root at or above a folder, else that folder. */
export function findWorkspace(from: string): string {
  for (let folder = from; ; folder = dirname(folder)) {
    if (existsSync(join(folder, ".git"))) return folder;
    if (dirname(folder) === folder) return from;
  }
}

/** The subjects of the last commits that touched a file. Empty without git, a repository or a commit. */
export async function recentCommits(root: string, path: string, count: number): Promise<string> {
  const args = [
    "--literal-pathspecs",
    "log",
    "--no-show-signature",
    `-${count}`,
    "--format=%as %s",
    "--",
    path,
  ];
  try {
    return (await promisify(execFile)("git", args, { cwd: root })).stdout.trim();
  } catch {
    return "";
  }
}
