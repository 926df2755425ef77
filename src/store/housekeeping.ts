import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmdirSync,
  rmSync,
} from "node:fs";
import { dirname, join, sep } from "node:path";
import { InputError } from "../run/run";
import { hashOf } from "../text/hash";
import { ifPresent, writeAtomically } from "./disk";
import {
  JOURNAL_SUFFIX,
  journalPath,
  localPath,
  prepareFolders,
  runsDir,
  specsDir,
  treesDir,
} from "./layout";
import { tryLock } from "./lock";
import { loadUnit } from "./units";

/** For each folder that ignores itself, the lines that let one run through. */
function exceptionsFor(root: string, id: string): [file: string, lines: string[]][] {
  const name = id.replace(/[\\*?[\]! #]/g, "\\$&");
  return [
    [join(runsDir(root), ".gitignore"), [`!/${name}${JOURNAL_SUFFIX}`]],
    [join(treesDir(root), ".gitignore"), [`!/${name}/`, `!/${name}/**`]],
  ];
}

/** Lets git see one run's journal and reports. */
export function shareRun(root: string, id: string): void {
  prepareFolders(root);
  for (const [file, lines] of exceptionsFor(root, id)) {
    const text = readFileSync(file, "utf8");
    const missing = lines.filter((line) => !text.split(/\r?\n/).includes(line));
    if (missing.length > 0) appendFileSync(file, `${text.endsWith("\n") ? "" : "\n"}${missing.join("\n")}\n`);
  }
}

/**
 * Deletes a run's journal, what is kept of it on this machine, and its reports under `.specs/`.
 * Returns the files that stay: those that the user has edited, and those that were written elsewhere.
 */
export function deleteRun(root: string, id: string, written: Map<string, Set<string>>): string[] {
  prepareFolders(root);
  const release = tryLock(root, id);
  if (!release) throw new InputError(`${id} is running. Stop it first.`);
  try {
    const kept = [...written]
      .filter(([path, hashes]) => !deleteReport(root, path, hashes))
      .map(([path]) => path);
    for (const key of ifPresent(() => readdirSync(localPath(root, "units", ""))) ?? [])
      if (loadUnit(root, key)?.work.from === id) rmSync(localPath(root, "units", key));
    const local = [
      localPath(root, "drafts", id + JOURNAL_SUFFIX),
      localPath(root, "traces", id + JOURNAL_SUFFIX),
    ];
    for (const path of [journalPath(root, id), localPath(root, "accounts", id), ...local])
      rmSync(path, { force: true });
    // The next run of this name must not be shared unasked.
    for (const [file, lines] of exceptionsFor(root, id)) {
      const all = readFileSync(file, "utf8").split("\n");
      writeAtomically(file, all.filter((line) => !lines.includes(line.trimEnd())).join("\n"));
    }
    return kept;
  } finally {
    release();
  }
}

/** Says whether it is gone. The path comes from a journal, which may have come from anywhere. */
function deleteReport(root: string, path: string, hashes: Set<string>): boolean {
  if (!existsSync(join(root, path))) return true;
  const [specs, file] = [realpathSync(specsDir(root)), realpathSync(join(root, path))];
  const isReport = ["trees", "research", "reports", "solutions"].some((folder) =>
    file.startsWith(join(specs, folder) + sep),
  );
  if (!isReport || !hashes.has(hashOf(readFileSync(file, "utf8")))) return false;
  rmSync(file);
  for (
    let folder = dirname(file);
    folder !== specs && readdirSync(folder).length === 0;
    folder = dirname(folder)
  )
    rmdirSync(folder);
  return true;
}
