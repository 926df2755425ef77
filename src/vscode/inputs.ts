import { type InputBoxOptions, type Memento, window } from "vscode";
import { plainText } from "./plain-text";

interface Question extends Pick<InputBoxOptions, "title" | "placeHolder" | "value"> {
  prompt: string;
  /** What is wrong with an answer, if anything. */
  check?: (text: string) => string | undefined;
}

/** Input boxes that lose nothing: what was typed comes back the next time, until it has been put to use. */
export class Inputs {
  constructor(private readonly memory: Memento) {}

  async ask(name: string, { prompt, check, value, ...look }: Question): Promise<string | undefined> {
    const box = Object.assign(window.createInputBox(), {
      title: look.title,
      placeholder: look.placeHolder,
      prompt: plainText(prompt),
      value: this.memory.get<string>(keyOf(name)) ?? value ?? "",
      ignoreFocusOut: true,
    });
    const answer = await new Promise<string | undefined>((resolve) => {
      box.onDidChangeValue(() => (box.validationMessage = undefined));
      box.onDidAccept(() => {
        const fault = check?.(box.value.trim());
        if (fault === undefined) resolve(box.value.trim());
        else box.validationMessage = fault;
      });
      box.onDidHide(() => resolve(undefined));
      box.show();
    });
    void this.memory.update(keyOf(name), box.value === value ? undefined : box.value || undefined);
    box.dispose();
    return answer;
  }

  forget(name: string): void {
    void this.memory.update(keyOf(name), undefined);
  }
}

export function required(message: string): Question["check"] {
  return (text) => (text === "" ? message : undefined);
}

function keyOf(name: string): string {
  return `typed ${name}`;
}
