import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { uptime } from "node:os";
import { join } from "node:path";
import { codeOf, ifPresent } from "./disk";
import { localPath } from "./layout";

/** File systems round their times. */
const CLOCK_SLACK_MS = 2000;

export type Release = () => void;

/**
 * Makes this process the run's only writer, or returns `undefined` if it has one.
 *
 * Each contender leaves a file named after its process id and then looks for others. Of two that race, at least one
 * sees the other and backs off. A dead writer's file needs no taking over: it simply does not count.
 */
export function tryLock(root: string, id: string): Release | undefined {
  if (isLocked(root, id)) return undefined;
  const folder = localPath(root, "locks", id);
  const mine = join(folder, String(process.pid));
  const release = (): void => rmSync(mine, { force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(mine, "");
  if (writers(root, id).length === 1) return release;
  release();
  return undefined;
}

export function isLocked(root: string, id: string): boolean {
  return writers(root, id).length > 0;
}

function writers(root: string, id: string): string[] {
  const folder = localPath(root, "locks", id);
  // After a restart, the id in an old lock may belong to any process.
  const bootedAt = Date.now() - uptime() * 1000;
  return (ifPresent(() => readdirSync(folder)) ?? []).filter((name) => {
    const lockedAt = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    // In a container, each new process may have the id of the last.
    const since = Number(name) === process.pid ? performance.timeOrigin - CLOCK_SLACK_MS : bootedAt;
    return /^[1-9]\d*$/.test(name) && lockedAt > since && isAlive(Number(name));
  });
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}
