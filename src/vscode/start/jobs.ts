import { type TextEditor, window } from "vscode";
import type { Order } from "../../engine/engine";
import type { Target } from "../../run/events";
import { InputError } from "../../run/run";
import { baseName, rangeLabel } from "../../run/words";
import type { Workspace } from "../../source/source";
import { type Inputs, required } from "../inputs";
import { plainText } from "../plain-text";
import { chooseRoot, isReadable, snapshot } from "./folder";
import { auditedIn, selectedIn } from "./target";

const EXPLORE = "Explore solution space";

/** What the user wants done, before any effort or model is chosen. */
export interface Job {
  workspace: Workspace;
  order: Omit<Order, "options">;
  /** The name of the input that holds its text, until a run has it. */
  input?: string;
}

export async function auditJob(): Promise<Job | undefined> {
  const editor = window.activeTextEditor;
  if (!editor) throw new InputError("Open a file, and select the code to audit.");
  if (!isReadable(editor.document)) {
    throw new InputError(
      "This is not a file of an open folder. Open its folder, or copy the code to a new tab.",
    );
  }
  const root = await chooseRoot(editor.document);
  if (root === undefined) return undefined;
  return { workspace: snapshot(root), order: { command: "audit", target: await auditedIn(root, editor) } };
}

export async function exploreJob(inputs: Inputs): Promise<Job | undefined> {
  const input = "question";
  const text = await inputs.ask(input, {
    title: EXPLORE,
    prompt: "A design question, with any constraints that the answer must meet.",
    placeHolder: "How should we rate-limit the public API without adding a service?",
    check: required("Type a question."),
  });
  if (text === undefined) return undefined;
  const editor = editorWithContext();
  const root = await chooseRoot(editor?.document);
  if (root === undefined) return undefined;
  const context = editor ? await pickContext(selectedIn(root, editor)) : {};
  return (
    context && {
      workspace: snapshot(root),
      order: { command: "design", text, target: context.target },
      input,
    }
  );
}

function editorWithContext(): TextEditor | undefined {
  const editor = window.activeTextEditor;
  return editor && isReadable(editor.document) && /\S/.test(editor.document.getText()) ? editor : undefined;
}

async function pickContext(selected: Target): Promise<{ target?: Target } | undefined> {
  const name = plainText(baseName(selected.path));
  const selection = {
    label: "$(selection) The selection",
    description: `${name}:${selected.ranges.map(rangeLabel).join(",")}`,
    target: selected,
  };
  const items = [
    ...(selected.ranges.length > 0 ? [selection] : []),
    { label: "$(file) The open file", description: name, target: { ...selected, ranges: [] } },
    { label: "$(comment) Just the question", description: "the model can still search the folder" },
  ];
  return window.showQuickPick<(typeof items)[number] & { target?: Target }>(items, {
    title: EXPLORE,
    placeHolder: "What should go along as context?",
    ignoreFocusOut: true,
  });
}
