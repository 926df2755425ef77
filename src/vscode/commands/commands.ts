import { commands } from "vscode";
import type { Place } from "../../run/citation";
import type { RunRef } from "../runs/ref";

/** A menu passes the sidebar's row. The palette passes nothing. */
interface OnRun {
  run: RunRef;
}

/** Each command's arguments. Those that begin with `_` are run by rows and panels, and are not in the manifest. */
export interface Commands {
  "coppice.auditSelection": [];
  "coppice.explore": [];
  "coppice.stop": [on?: OnRun];
  "coppice.resume": [on?: OnRun & { answer?: string }];
  "coppice.chooseModel": [];
  "coppice.setApiKey": [];
  "coppice.showLog": [];
  "_coppice.showRun": [run: RunRef, node?: string];
  "_coppice.openPlace": [run: RunRef, place: Place];
  "_coppice.openFile": [root: string, path: string];
}

export type Handlers = { [Id in keyof Commands]: (...args: Commands[Id]) => unknown };

export function execute<Id extends keyof Commands>(id: Id, ...args: Commands[Id]): void {
  void commands.executeCommand(id, ...args);
}
