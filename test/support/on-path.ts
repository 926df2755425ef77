import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that the PATH has. */
export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
}
