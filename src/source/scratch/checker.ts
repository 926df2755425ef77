import { realpath } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import type { CommandResult } from "../../run/change";
import { InputError } from "../../run/run";
import type { Changes } from "../patch";
import type { Workspace } from "../source";
import { writeChanges } from "./changes";
import { runCommand } from "./command";
import { Copy } from "./copy";
import { type Environment, environmentOf, secretsOf } from "./environment";
import type { Moves } from "./places";
import { aliasOf, projectOf } from "./project";
import { writePythonRedirect } from "./python";
import { makeTemporary, remove } from "./temporary";
import { Transcript } from "./transcript";

export interface CheckSettings {
  command: string;
  seconds: number;
  env: Environment;
  secrets: string[];
  signal: AbortSignal;
}

interface Scratch {
  temporary: string;
  copy: Copy;
  /** The workspace within the copy. */
  cwd: string;
  moves: Moves;
  buffers: Changes;
  /** The copy's folders and the original's, each with its path from the workspace. */
  folders: [folder: string, name: string][];
}

/** Runs the user's command on changes, in a copy of the workspace. The copy guards against mishaps; it is no sandbox. */
export class Checker {
  private scratch?: Scratch;
  private queue: Promise<unknown> = Promise.resolve();
  private readonly closing = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly workspace: Workspace,
    private readonly how: CheckSettings,
  ) {
    this.signal = AbortSignal.any([how.signal, this.closing.signal]);
  }

  /** One at a time, and each on the workspace as it was first copied. */
  run(changes: Changes): Promise<CommandResult> {
    const asked = new Map(changes);
    const result = this.queue.then(() => this.check(asked)).catch(explain);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Ends any run, and removes the copy. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.queue;
    // What cannot be removed now is removed once this process has gone, by the next check.
    if (this.scratch) await remove(this.scratch.temporary).catch(() => undefined);
  }

  private async check(changes: Changes): Promise<CommandResult> {
    this.signal.throwIfAborted();
    const { temporary, copy, cwd, moves, buffers, folders } = (this.scratch ??= await this.lay());
    const python = join(temporary, "python");
    await copy.reset();
    await writeChanges(cwd, buffers, changes);
    await writePythonRedirect(python, moves);
    const { command, seconds, secrets } = this.how;
    const env = environmentOf(this.how.env, secrets, moves, python);
    const transcript = new Transcript(secretsOf(this.how.env, secrets), folders);
    return runCommand({ command, seconds, cwd, env, temporary }, transcript, this.signal);
  }

  private async lay(): Promise<Scratch> {
    const { root, buffers } = this.workspace;
    const real = await realpath(root);
    const project = projectOf(real);
    const temporary = await makeTemporary(project);
    const top = join(temporary, "copy", basename(project));
    const cwd = join(top, relative(project, real));
    const moves: Moves = new Map([
      [project, top],
      [aliasOf(project, real, root), top],
      [root, cwd],
    ]);
    const folders: Scratch["folders"] = [
      ...[project, top].map((folder): [string, string] => [folder, relative(cwd, top)]),
      ...[root, real, cwd].map((folder): [string, string] => [folder, ""]),
    ];
    const copy = new Copy(project, top, join(temporary, "spares"), moves, this.signal);
    return { temporary, copy, cwd, moves, buffers: new Map(buffers), folders };
  }
}

function explain(error: unknown): never {
  const { code, syscall } = (error ?? {}) as NodeJS.ErrnoException;
  if (syscall === undefined) throw error;
  const cause =
    code === "ENOSPC" || code === "EDQUOT"
      ? "the disk is full. Free some space"
      : `${syscall} failed with ${code ?? "an error"}. See that it can be written to`;
  throw new InputError(
    `The check needs a copy of the workspace in ${tmpdir()}, but ${cause}, or set TMPDIR to another folder.`,
    { cause: error },
  );
}
