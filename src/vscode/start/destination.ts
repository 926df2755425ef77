import { basename } from "node:path";
import { type Memento, window } from "vscode";
import type { Plan } from "../../engine/engine";

/** Asks before a folder's code first goes anywhere, and again whenever it would go somewhere else. */
export async function confirmDestination({ workspace, model }: Plan, memory: Memento): Promise<boolean> {
  const key = `destination ${workspace.root}`;
  if (memory.get(key) === model.destination) return true;
  const agreed = await window.showInformationMessage(
    `Send code from ${basename(workspace.root)} to ${model.destination}?`,
    {
      modal: true,
      detail:
        "The model gets what you chose, and can read and search the other files in this folder. " +
        "It cannot change them, or read .env files and private keys.",
    },
    "Send",
  );
  if (agreed) await memory.update(key, model.destination);
  return agreed !== undefined;
}
