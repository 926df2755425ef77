import { posix } from "node:path";
import { Disposable, EventEmitter, type Uri, window, workspace } from "vscode";
import type { RunFollower } from "../../engine/library";
import { InputError } from "../../run/run";
import type { ListedRun, RunRef } from "./ref";
import { Shelf } from "./shelf";

/** Views change at most this often, however fast events are written. */
const BEAT_MS = 300;

/** The runs of every workspace folder, kept up to date with the disk, whichever process writes them. */
export class Runs implements Disposable {
  private readonly changes = new EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private byRoot = new Map<string, Shelf>();
  private stale = false;
  private nextBeat?: NodeJS.Timeout;
  private readonly listeners: Disposable;

  constructor() {
    const watcher = workspace.createFileSystemWatcher("**/{.specs,.specs/**}");
    const touched = (uri: Uri): void => {
      if (!this.isRoutine(uri)) this.reloadSoon();
    };
    this.listeners = Disposable.from(
      watcher,
      watcher.onDidCreate(touched),
      watcher.onDidChange(touched),
      watcher.onDidDelete(touched),
      workspace.onDidChangeWorkspaceFolders(() => this.reload()),
      // Some file systems report no changes, and users can exclude folders from watching.
      window.onDidChangeWindowState(({ focused }) => {
        if (focused) this.reloadSoon();
      }),
    );
    this.reload();
  }

  get shelves(): Shelf[] {
    return [...this.byRoot.values()];
  }

  all(): ListedRun[] {
    return this.shelves.flatMap((shelf) => shelf.runs);
  }

  /** Throws an `InputError` if the run has gone, or cannot be read. */
  follow({ root, id }: RunRef): RunFollower {
    const shelf = this.byRoot.get(root);
    if (!shelf) throw new InputError(`The folder of the run ${id} is no longer open.`);
    return shelf.follow(id);
  }

  reload(): void {
    const folders = (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === "file");
    this.byRoot = new Map(
      folders.map(({ uri: { fsPath }, name }) => [
        fsPath,
        this.byRoot.get(fsPath) ?? new Shelf(fsPath, name),
      ]),
    );
    for (const shelf of this.shelves) shelf.reload();
    this.stale = true;
    this.catchUp();
  }

  dispose(): void {
    clearTimeout(this.nextBeat);
    this.listeners.dispose();
    this.changes.dispose();
  }

  private reloadSoon(): void {
    this.stale = true;
    this.scheduleBeat();
  }

  /** A going run is polled rather than watched, because a writer that is killed changes no file. */
  private catchUp(): void {
    const grown = this.shelves.filter((shelf) => shelf.poll());
    if (this.stale || grown.length > 0) this.changes.fire();
    this.stale = false;
    if (this.shelves.some(({ going }) => going.length > 0)) this.scheduleBeat();
  }

  private scheduleBeat(): void {
    this.nextBeat ??= setTimeout(() => {
      this.nextBeat = undefined;
      if (this.stale) this.reload();
      else this.catchUp();
    }, BEAT_MS);
  }

  /** What a going run writes all the time, and polling covers. */
  private isRoutine({ path }: Uri): boolean {
    const id = posix.basename(path, ".jsonl");
    return path.includes("/.local/") || this.shelves.some(({ going }) => going.includes(id));
  }
}
