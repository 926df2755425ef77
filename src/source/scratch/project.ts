import { existsSync, readFileSync, realpathSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { isWithin } from "./places";

/** The folder to copy. A package of a larger project needs the dependencies that are installed above it, and its siblings. */
export function projectOf(root: string): string {
  const bounds = [homedir(), tmpdir()].filter(existsSync).map((folder) => realpathSync(folder));
  const above = foldersAbove(root).filter((folder) => !bounds.some((bound) => isWithin(folder, bound)));
  const repository = [root, ...above].find((folder) => has(folder, ".git"));
  const standsAlone = repository !== undefined && has(repository, "node_modules");
  // Beyond a repository, a stray `node_modules` must not draw in all of the user's other projects.
  const belongs = (folder: string): boolean =>
    (repository !== undefined && isWithin(repository, folder)) ||
    (!standsAlone && has(root, "package.json") && listsPackages(folder));
  return above.findLast((folder) => hasInstalled(folder) && belongs(folder)) ?? root;
}

/** The name that `project` has for someone who calls the workspace `given` and not `real`, if it has another. */
export function aliasOf(project: string, real: string, given: string): string {
  const alias = resolve(given, relative(real, project));
  return realpathSync(alias) === project ? alias : project;
}

function foldersAbove(folder: string): string[] {
  const parent = dirname(folder);
  return parent === dirname(parent) ? [] : [parent, ...foldersAbove(parent)];
}

function has(folder: string, name: string): boolean {
  return existsSync(join(folder, name));
}

function hasInstalled(folder: string): boolean {
  return ["node_modules", ".pnp.cjs", ".venv", "venv"].some((name) => has(folder, name));
}

function listsPackages(folder: string): boolean {
  try {
    return (
      has(folder, "pnpm-workspace.yaml") ||
      readFileSync(join(folder, "package.json"), "utf8").includes('"workspaces"')
    );
  } catch {
    return false;
  }
}
