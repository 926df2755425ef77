// For a journal that has no one writer: processes take turns with it.
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../run/run";
import { checkNoLinks } from "./layout";
import { type Release, tryLock } from "./lock";

const PATIENCE_MS = 10_000;
const RETRY_MS = 20;

export async function waitForLock(root: string, id: string): Promise<Release> {
  checkNoLinks(root);
  for (const until = Date.now() + PATIENCE_MS; Date.now() < until;) {
    const release = tryLock(root, id);
    if (release) return release;
    // Two that have both backed off must not meet again.
    await sleep(RETRY_MS * Math.random());
  }
  throw new InputError(
    `Another process keeps writing to ${id}. Try again, and if none is, delete .specs/runs/.local/locks.`,
  );
}
