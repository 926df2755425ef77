import { existsSync } from "node:fs";
import {
  commands,
  type Disposable,
  Range,
  type TextDocument,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
} from "vscode";
import { pathIn } from "../../engine/locate";
import { locateEdit } from "../../engine/tracking";
import type { Node } from "../../run/records";
import { InputError } from "../../run/run";
import type { RunState } from "../../run/state";
import { baseName, listed, placeLabel, shorten } from "../../run/words";
import { plainText } from "../plain-text";

const SCHEME = "coppice-fix";

/** The code that a fix was written for has changed. */
export class StaleFix extends InputError {}

interface Change {
  document: TextDocument;
  /** In the file's order. */
  replacements: { range: Range; text: string }[];
}

/** Shows a fix as a diff, and applies it as one edit that can be undone. The editor keeps the encoding and line ends. */
export class Fixes implements Disposable {
  private readonly previews = new Map<string, string>();
  private shown = 0;
  private readonly provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: (uri) => this.previews.get(uri.toString()),
  });

  async offer(root: string, state: RunState, node: Node): Promise<void> {
    const proposed = await changesOf(root, state, node);
    if (!(await this.confirm(node, proposed))) return;

    // The files can be edited while the preview is open.
    const changes = await changesOf(root, state, node);
    const edit = new WorkspaceEdit();
    for (const { document, replacements } of changes)
      for (const { range, text } of replacements) edit.replace(document.uri, range, text);
    if (!(await workspace.applyEdit(edit)))
      throw new InputError("The fix could not be applied. Is the file read-only?");
    for (const { document, replacements } of changes.toReversed()) {
      const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn;
      const start = replacements[0]?.range.start;
      await window.showTextDocument(document, { viewColumn, selection: start && new Range(start, start) });
    }
  }

  dispose(): void {
    this.provider.dispose();
  }

  private async confirm({ title }: Node, changes: Change[]): Promise<boolean> {
    const query = String(++this.shown);
    const pairs = changes.map((change) => {
      const { uri } = change.document;
      const preview = uri.with({ scheme: SCHEME, query });
      this.previews.set(preview.toString(), fixedText(change));
      return [uri, uri, preview] as const;
    });
    const label = `Fix: ${shorten(title, 50)}`;
    const [[uri, , preview] = [], ...more] = pairs;
    const selection = changes[0]?.replacements[0]?.range;
    if (more.length > 0) await commands.executeCommand("vscode.changes", label, pairs);
    else await commands.executeCommand("vscode.diff", uri, preview, label, { selection });

    const files = listed(changes.map(({ document }) => baseName(document.uri.path)));
    const apply = {
      label: "$(check) Apply",
      description: plainText(`to ${files}, unsaved; Undo takes it back`),
    };
    const picked = await window.showQuickPick([apply, { label: "$(close) Cancel" }], {
      title: plainText(label),
      placeHolder: "A model wrote this fix, and no test has been run on it.",
      ignoreFocusOut: true,
    });
    const tabs = window.tabGroups.all
      .flatMap((group) => group.tabs)
      .filter((tab) => tab.label.startsWith(label));
    await window.tabGroups.close(tabs);
    for (const [, , each] of pairs) this.previews.delete(each.toString());
    return picked === apply;
  }
}

async function changesOf(root: string, state: RunState, { edits = [] }: Node): Promise<Change[]> {
  if (edits.length === 0)
    throw new InputError("It has no fix that can be applied. Its scorecard says what to change.");
  const changes = new Map<string, Change>();
  for (const edit of edits.toSorted((a, b) => a.startLine - b.startLine)) {
    const file = pathIn(root, edit.path);
    const document = existsSync(file) ? await workspace.openTextDocument(Uri.file(file)) : undefined;
    const lines = document && locateEdit(root, state, edit, document.getText());
    if (lines === "applied") throw new InputError(`${edit.path} has this fix already, or a part of it.`);
    if (!lines || lines === "changed")
      throw new StaleFix(`The code at ${placeLabel(edit)} has changed since this fix was written.`);

    const change = changes.get(file) ?? { document, replacements: [] };
    const range = document.validateRange(new Range(lines.startLine - 1, 0, lines.endLine - 1, Infinity));
    if (change.replacements.some((other) => other.range.intersection(range)))
      throw new StaleFix(`This fix changes ${placeLabel(edit)} twice.`);
    changes.set(file, { document, replacements: [...change.replacements, { range, text: edit.after }] });
  }
  return [...changes.values()];
}

function fixedText({ document, replacements }: Change): string {
  return replacements
    .toSorted((a, b) => b.range.start.compareTo(a.range.start))
    .reduce(
      (whole, { range, text }) =>
        whole.slice(0, document.offsetAt(range.start)) + text + whole.slice(document.offsetAt(range.end)),
      document.getText(),
    );
}
