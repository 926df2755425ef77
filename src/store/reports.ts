import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { InputError } from "../run/run";
import { hashOf } from "./copies";
import { ifPresent, writeAtomically } from "./disk";

/**
 * Writes reports at their paths in the workspace. Where a file holds anything that this run did not write, it stays,
 * and the report goes beside it. `record` is called first, so that a crash cannot make our file look like the user's.
 */
export function writeReports(
  root: string,
  reports: Map<string, string>,
  written: Map<string, Set<string>>,
  record: (hashes: Record<string, string>) => void,
): void {
  const changes = [...reports].flatMap(([wanted, text]) => {
    // Parts of each path come from a journal, which may have been pulled from anywhere.
    if (/^\/|\\|(^|\/)\.\.(\/|$)/.test(wanted))
      throw new InputError(`This run names a report outside its own folder: ${wanted}`);
    const { dir, name: stem, ext } = posix.parse(wanted);
    for (let number = 1; ; number++) {
      const path = number === 1 ? wanted : posix.join(dir, `${stem}.${number}${ext}`);
      const present = ifPresent(() => readFileSync(join(root, path), "utf8"));
      if (present === text) return [];
      if (present === undefined || written.get(path)?.has(hashOf(present))) return [{ path, text }];
    }
  });
  if (changes.length > 0) record(Object.fromEntries(changes.map(({ path, text }) => [path, hashOf(text)])));
  for (const { path, text } of changes) writeAtomically(join(root, path), text);
}
