import { type TextDocument, window, workspace, type WorkspaceFolder } from "vscode";
import { workspacePath } from "../../engine/commands";
import { InputError } from "../../run/run";
import type { Workspace } from "../../source/source";

/** Throws an `InputError` unless runs can be started in this window. */
export function checkCanRun(): void {
  if (!workspace.workspaceFolders?.length) {
    throw new InputError("Open a folder first. Coppice reads the code there, and keeps its runs in .specs/.");
  }
  if (!workspace.isTrusted) {
    throw new InputError("In Restricted Mode, runs can be read but not started. Trust this workspace first.");
  }
}

/** The document's folder, or else the only one, or else the one that the user picks. */
export async function chooseRoot(document: TextDocument | undefined): Promise<string | undefined> {
  const [only, ...others] = workspace.workspaceFolders ?? [];
  const folder =
    (document && folderOf(document)) ??
    (others.length > 0
      ? await window.showWorkspaceFolderPick({ placeHolder: "The folder that the run belongs to" })
      : only);
  return folder?.uri.fsPath;
}

/** Whether a run can read it: not so an output channel, the old side of a diff, or a file from elsewhere. */
export function isReadable(document: TextDocument): boolean {
  return isNameless(document) || folderOf(document) !== undefined;
}

export function pathOf(root: string, document: TextDocument): string {
  return workspacePath(root, document.uri.fsPath);
}

/** The folder as the user sees it. The open file goes along even if saved: the editor knows its encoding best. */
export function snapshot(root: string): Workspace {
  const seen = workspace.textDocuments
    .filter((document) => isNameless(document) || folderOf(document)?.uri.fsPath === root)
    .filter((document) => document.isDirty || document === window.activeTextEditor?.document);
  return { root, buffers: new Map(seen.map((document) => [pathOf(root, document), document.getText()])) };
}

/** `Untitled-1`, as against a new file that has a path but has never been saved. */
function isNameless({ isUntitled, uri }: TextDocument): boolean {
  return isUntitled && !uri.path.includes("/");
}

function folderOf({ isUntitled, uri }: TextDocument): WorkspaceFolder | undefined {
  const file = isUntitled ? uri.with({ scheme: "file" }) : uri;
  return file.scheme === "file" ? workspace.getWorkspaceFolder(file) : undefined;
}
