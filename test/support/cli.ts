import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { PROJECT, workspace } from "./workspace";

/** Starts Node with an environment that holds only what is given. */
export function startNode(cwd: string, args: string[], env: Record<string, string> = {}, input = "") {
  const child = spawn(process.execPath, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: workspace(), ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  child.stdin.end(input);
  const done = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, done: done.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code })) };
}

/** The built command line. */
export function startCli(cwd: string, args: string[], env?: Record<string, string>, input?: string) {
  return startNode(cwd, [join(PROJECT, "dist/cli.js"), ...args], env, input);
}
