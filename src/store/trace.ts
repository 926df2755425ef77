import { appendFileSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { JOURNAL_SUFFIX, localPath } from "./layout";

/** Prompts and replies in full, which the journal never holds. */
export function appendTrace(root: string, id: string, exchange: object): void {
  const path = localPath(root, "traces", id + JOURNAL_SUFFIX);
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, `${JSON.stringify(exchange)}\n`);
}
