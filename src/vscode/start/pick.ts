import { type QuickInputButton, type QuickPickItem, QuickPickItemKind, window } from "vscode";

export interface Choice<T> extends QuickPickItem {
  /** Absent on a separator. */
  value?: T;
  preselected?: boolean;
}

export interface List<T> {
  title: string;
  placeholder: string;
  choices: Choice<T>[];
  /** In the title bar. Pressing it is as good as a choice. */
  button?: { look: QuickInputButton; value: T };
  /** Makes one more choice of whatever has been typed. */
  typed?: (text: string) => Choice<T> | undefined;
}

export function separator(label = ""): Choice<never> {
  return { label, kind: QuickPickItemKind.Separator };
}

/** `showQuickPick` can neither preselect nor hold a button. While `later` is awaited, the list is busy and can be left. */
export async function pickFrom<T>(first: List<T>, later?: Promise<List<T>>): Promise<T | undefined> {
  const view = window.createQuickPick<Choice<T>>();
  let list = first;
  const fill = (next: List<T>): void => {
    list = next;
    const { title, placeholder, choices, button } = list;
    const busy = later !== undefined && list === first;
    Object.assign(view, { title, placeholder, busy, items: choices, buttons: button ? [button.look] : [] });
    const preselected = choices.find((choice) => choice.preselected);
    if (preselected) view.activeItems = [preselected];
  };
  Object.assign(view, { ignoreFocusOut: true, matchOnDescription: true });
  fill(first);
  try {
    return await new Promise<T | undefined>((resolve, reject) => {
      view.onDidChangeValue((text) => {
        if (!list.typed) return;
        const more = text.trim() ? list.typed(text.trim()) : undefined;
        view.items = more ? [...list.choices, { ...more, alwaysShow: true }] : list.choices;
      });
      view.onDidAccept(() => view.selectedItems[0] && resolve(view.selectedItems[0].value));
      view.onDidTriggerButton(() => resolve(list.button?.value));
      view.onDidHide(() => resolve(undefined));
      view.show();
      later?.then(fill, reject);
    });
  } finally {
    view.dispose();
  }
}
