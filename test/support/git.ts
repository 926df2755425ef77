import { execFileSync } from "node:child_process";
import { workspace, write } from "./workspace";

type Files = Parameters<typeof write>[1];

/** Runs real git, whatever the developer has configured. */
export function git(root: string, ...args: string[]): string {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  return execFileSync("git", [...author, ...args], {
    cwd: root,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trim();
}

/** Writes these files, commits all that has changed, and gives the commit's hash. */
export function commit(root: string, files: Files = {}, message = "Change"): string {
  write(root, files);
  git(root, "add", "--all");
  git(root, "commit", "--allow-empty", "-m", message);
  return git(root, "rev-parse", "HEAD");
}

/** A repository on `main`, whose one commit has these files. With none given, it has no commit. */
export function repository(files?: Files): string {
  const root = workspace();
  git(root, "init", "--initial-branch=main");
  if (files) commit(root, files, "Begin");
  return root;
}
