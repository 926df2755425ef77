import { type TextEditor, window } from "vscode";
import type { Order } from "../../engine/engine";
import type { Target } from "../../run/coverage";
import type { Options } from "../../run/events";
import { InputError } from "../../run/run";
import { baseName, rangeLabel } from "../../run/words";
import type { Workspace } from "../../source/source";
import { type Inputs, required } from "../inputs";
import { readConfiguration } from "../model/configuration";
import { plainText } from "../plain-text";
import { chooseRoot, isReadable, snapshot } from "./folder";
import { auditedIn, selectedIn } from "./target";

const EXPLORE = "Explore solution space";
const WAYS = [
  {
    command: "explore",
    label: "$(star-full) Develop the best solution",
    detail: "Eighteen approaches are sketched, three are worked out in full, and you get one to hand on.",
  },
  {
    command: "design",
    label: "$(type-hierarchy) Map the design options",
    detail: "Many options are judged one by one, and you get their trade-offs and a pick.",
  },
] as const;

/** What the user wants done, before any effort or model is chosen. */
export interface Job {
  workspace: Workspace;
  order: Order;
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
  return {
    workspace: snapshot(root),
    order: { command: "audit", target: await auditedIn(root, editor), options: {} },
  };
}

export async function exploreJob(inputs: Inputs): Promise<Job | undefined> {
  const input = "question";
  const text = await inputs.ask(input, {
    title: EXPLORE,
    prompt: "A task or a design question, with any constraints that the answer must meet.",
    placeHolder: "How should we rate-limit the public API without adding a service?",
    check: required("Type a task."),
  });
  if (text === undefined) return undefined;
  const way = await window.showQuickPick(WAYS, {
    title: EXPLORE,
    placeHolder: "What do you want to get?",
    ignoreFocusOut: true,
  });
  if (!way) return undefined;
  const options: Options = way.command === "explore" && readConfiguration().review ? { review: true } : {};
  const editor = editorWithContext();
  const root = await chooseRoot(editor?.document);
  if (root === undefined) return undefined;
  const context = editor ? await pickContext(selectedIn(root, editor)) : {};
  return (
    context && {
      workspace: snapshot(root),
      order: { command: way.command, text, target: context.target, options },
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
    { label: "$(comment) Just the task", description: "the model can still search the folder" },
  ];
  return window.showQuickPick<(typeof items)[number] & { target?: Target }>(items, {
    title: EXPLORE,
    placeHolder: "What should go along as context?",
    ignoreFocusOut: true,
  });
}
