import { workspace } from "vscode";
import { InputError } from "../run/run";

/** `limit` says what can and cannot be done without trust. */
export function checkTrusted(limit: string): void {
  if (!workspace.isTrusted) throw new InputError(`In Restricted Mode, ${limit}. Trust this workspace first.`);
}
