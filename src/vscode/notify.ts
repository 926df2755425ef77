import { window } from "vscode";
import { plainText } from "./plain-text";

const SHOW = {
  info: "showInformationMessage",
  warning: "showWarningMessage",
  error: "showErrorMessage",
} as const;

/** Resolves once the notification is closed, with the result of the button that was pressed, if one was. */
export async function notify<T = never>(
  level: keyof typeof SHOW,
  message: string,
  buttons: Record<string, () => T | Promise<T>> = {},
): Promise<T | undefined> {
  const pressed = await window[SHOW[level]](plainText(message), ...Object.keys(buttons));
  return pressed === undefined ? undefined : buttons[pressed]?.();
}
