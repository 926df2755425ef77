// What each run adds to the ledger of findings, kept so that its journal need not be read again.
import { readFileSync, statSync } from "node:fs";
import * as z from "zod";
import { Account } from "../run/findings";
import { writeAtomically } from "./disk";
import { checkNoLinks, journalPath, localPath } from "./layout";

const Kept = z.object({ stamp: z.string(), account: Account });
export type Kept = z.infer<typeof Kept>;

export function stampOfJournal(root: string, id: string): string {
  const { size, mtimeMs } = statSync(journalPath(root, id));
  return `${size} ${mtimeMs}`;
}

export function loadAccount(root: string, id: string): Kept | undefined {
  try {
    return Kept.parse(JSON.parse(readFileSync(localPath(root, "accounts", id), "utf8")));
  } catch {
    return undefined;
  }
}

/** Only where a run has been made, and so git ignores it. Elsewhere, and on a read-only disk, the journal is read each time. */
export function saveAccount(root: string, id: string, kept: Kept): void {
  try {
    checkNoLinks(root);
    statSync(localPath(root, "locks", ""));
    writeAtomically(localPath(root, "accounts", id), JSON.stringify(kept));
  } catch {
    return;
  }
}
