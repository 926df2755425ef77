import { basename } from "node:path";
import { type Memento, window } from "vscode";
import type { Plan } from "../../engine/engine";
import { plural } from "../../run/words";

/** Asks before a folder's code first goes anywhere, and again whenever it would go somewhere else. */
export async function confirmDestination(plan: Plan, memory: Memento): Promise<boolean> {
  const { workspace, model } = plan;
  const key = `destination ${workspace.root}`;
  if (memory.get(key) === model.destination) return true;
  const agreed = await window.showInformationMessage(
    `Send code from ${basename(workspace.root)} to ${model.destination}?`,
    {
      modal: true,
      detail:
        "The model gets what you chose, and can read and search the other files in this folder. " +
        "It cannot change them, or read .env files and private keys." +
        (model.provider === "vscode" ? `\n\n${requestsWarning(plan)}` : ""),
    },
    "Send",
  );
  if (agreed) await memory.update(key, model.destination);
  return agreed !== undefined;
}

/** Coppice cannot see what a chat model costs, so the cap in dollars is no protection. */
function requestsWarning({ limits }: Plan): string {
  return (
    `A run makes many requests: this one stops at ${plural(limits.calls, "request")}. ` +
    "Each may count against your plan, as Copilot's premium requests do, and Coppice cannot see what they cost."
  );
}
