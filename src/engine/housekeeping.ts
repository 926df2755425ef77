import { InputError } from "../run/run";
import type { RunState } from "../run/state";
import { deleteRun, shareRun } from "../store/housekeeping";
import { folderOf } from "../views/tree/files";

function checkOurs({ header }: RunState): void {
  if (header.imported)
    throw new InputError("This run is another tool's files, which Coppice leaves as they are.");
}

/** Returns the paths to commit. */
export function share(root: string, state: RunState): string[] {
  checkOurs(state);
  const { header, written } = state;
  shareRun(root, header.id);
  const reports = header.shape === "tree" ? [`${folderOf(header)}/`] : [...written.keys()];
  return [`.specs/runs/${header.id}.jsonl`, ...(written.size > 0 ? reports : [])];
}

/** Returns the reports that stay. */
export function remove(root: string, state: RunState): string[] {
  checkOurs(state);
  return deleteRun(root, state.header.id, state.written);
}
