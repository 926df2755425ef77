import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { FileDiff } from "../run/change";
import { attempt, InputError, messageOf } from "../run/run";
import type { RunState } from "../run/state";
import { isApplied, reversed } from "../source/applied";
import { checkEditable } from "../source/editable";
import { encode } from "../source/encode";
import { fitPatch } from "../source/patch";
import { readText } from "../source/read";
import { type Content, foldersOf, missingFolders, removeEmpty, replaceFiles } from "../source/replace";
import { loadReceipt, originalOf, saveReceipt } from "./receipt";

/** Puts a run's patch into the user's files, or takes it out again: all of it or none. Returns the paths changed. */
export function applyDelivery(root: string, state: RunState, { undo = false } = {}): string[] {
  const { id } = state.header;
  const delivered = state.delivery?.files ?? [];
  if (delivered.length === 0) throw new InputError(`${id} has no patch to ${undo ? "undo" : "apply"}.`);
  const files = undo ? reversed(delivered) : delivered;
  checkPaths(root, files);

  const textOf = textsIn(root);
  if (isApplied(files, textOf))
    throw new InputError(
      undo
        ? `The patch of ${id} is not applied, so there is nothing to undo.`
        : `The patch of ${id} is already applied.`,
    );

  const receipt = undo ? loadReceipt(root, delivered) : undefined;
  const replacements = fitPatch(files, textOf).map(({ path, after: text }, index) => {
    const before = contentOf(join(root, path));
    const like = (receipt && originalOf(receipt, path, before)) ?? before;
    const old = like?.bytes ?? Buffer.from(files[index]?.crlf ? "\r\n" : "");
    return {
      path,
      before,
      after: text === null ? null : { bytes: encode(path, text, old), mode: like?.mode },
    };
  });

  try {
    if (!undo) saveReceipt(root, delivered, replacements, missingFolders(root, files));
  } catch (error) {
    throw new InputError(`Nothing was changed, as what an undo needs cannot be kept: ${messageOf(error)}`);
  }
  replaceFiles(root, replacements);
  removeEmpty(
    root,
    foldersOf(files).filter((folder) => receipt?.folders.includes(folder)),
  );
  return files.map(({ path }) => path);
}

/** Whether a run has a patch, and the user's files are now as it leaves them. */
export function isInFiles(root: string, { delivery }: RunState): boolean {
  return !!delivery?.files.length && attempt(() => isApplied(delivery.files, textsIn(root))) === true;
}

/** A resume would make another patch from the files as they were, which would then neither apply nor undo. */
export function checkNotApplied(root: string, state: RunState): void {
  if (isInFiles(root, state))
    throw new InputError(
      `The patch of ${state.header.id} is in your files. Undo it before you resume, or start a new run.`,
    );
}

function textsIn(root: string): (path: string) => string | null {
  return (path) => (existsSync(join(root, path)) ? readText(root, path) : null);
}

/** A journal may come from anywhere. */
function checkPaths(root: string, files: FileDiff[]): void {
  const seen = new Set<string>();
  for (const { path, status } of files) {
    const real = checkEditable(root, path);
    if (seen.has(real)) throw new InputError(`The patch changes ${real} twice, so nothing was changed.`);
    seen.add(real);
    if (status === "deleted" && lstatSync(join(root, path), { throwIfNoEntry: false })?.isSymbolicLink())
      throw new InputError(`${path} is a link, which a patch cannot delete, so nothing was changed.`);
  }
}

function contentOf(file: string): Content | null {
  return existsSync(file) ? { bytes: readFileSync(file), mode: statSync(file).mode } : null;
}
