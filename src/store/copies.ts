import { existsSync, readFileSync } from "node:fs";
import { hashOf } from "../text/hash";
import { ifPresent, writeAtomically } from "./disk";
import { localPath } from "./layout";

/** Keeps a pinned file's text under its hash, shared among runs, and returns the hash. */
export function saveCopy(root: string, text: string): string {
  const hash = hashOf(text);
  const path = localPath(root, "pins", hash);
  if (!existsSync(path)) writeAtomically(path, text);
  return hash;
}

export function loadCopy(root: string, hash: string): string | undefined {
  return ifPresent(() => readFileSync(localPath(root, "pins", hash), "utf8"));
}
