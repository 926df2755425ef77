import { setImmediate as breathe } from "node:timers/promises";
import { InputError } from "../run/run";
import { linesOf, normalizeText } from "./decode";
import { listFiles } from "./listing";
import { attempt, readText, workspacePath } from "./read";

export interface SourceFile {
  path: string;
  text: string;
  lines: string[];
}

export interface Workspace {
  root: string;
  /** The editor's text, by workspace path, for files that are unsaved or have no name yet. */
  buffers?: ReadonlyMap<string, string>;
}

/** Where pinned copies outlive the process. */
export interface Pins {
  /** Whether the file would show a judge the authors' notes, a meta-judge the candidates, or an author the test. */
  isWithheld?(path: string): boolean;
  load(path: string): string | undefined;
  save(file: SourceFile): void;
}

/** The user's files as one run sees them: each stays as it was when the run first read it. */
export class Source {
  private readonly pinned = new Map<string, SourceFile>();
  private listing?: Promise<string[]>;

  constructor(
    readonly workspace: Workspace,
    private readonly pins?: Pins,
    private readonly stop?: AbortSignal,
  ) {}

  /** Pins the file. Throws an `InputError` that says why, if it cannot or may not be read. */
  read(written: string): SourceFile {
    const path = workspacePath(this.workspace.root, written);
    let file = this.pinned.get(path);
    if (!file) {
      const text = this.peek(path);
      file = { path, text, lines: linesOf(text) };
      this.pins?.save(file);
      this.pinned.set(path, file);
    }
    return file;
  }

  list(): Promise<string[]> {
    return (this.listing ??= listFiles(this.workspace.root));
  }

  /** The text of each readable file under a path, without pinning any. */
  async *scan(under = ""): AsyncGenerator<{ path: string; text: string }> {
    for (const path of within(await this.list(), under)) {
      const text = attempt(() => this.peek(path));
      if (typeof text === "string") yield { path, text };
      // The extension host is shared, and Stop has to be heard.
      await breathe();
      this.stop?.throwIfAborted();
    }
  }

  private peek(path: string): string {
    const { root, buffers } = this.workspace;
    if (this.pins?.isWithheld?.(path))
      throw new InputError(`${path} is part of Coppice's work, not of the project.`);
    const unsaved = buffers?.get(path);
    return (
      this.pinned.get(path)?.text ??
      this.pins?.load(path) ??
      readText(root, path, unsaved && normalizeText(unsaved))
    );
  }
}

export function within(paths: string[], under: string): string[] {
  return paths.filter((path) => under === "" || path === under || path.startsWith(`${under}/`));
}
