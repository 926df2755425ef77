import { window } from "vscode";
import type { Question } from "../../run/events";
import { statementOf } from "../../run/records";
import type { RunState } from "../../run/state";
import { plainText } from "../plain-text";

/** Has the user tick as many nodes as the run suggests, and resolves to their ids as an answer. */
export async function chooseNodes(
  { header, nodes }: RunState,
  { from, suggested }: NonNullable<Question["choice"]>,
): Promise<string | undefined> {
  const items = from
    .flatMap((id) => nodes.get(id) ?? [])
    .map((node) => ({
      id: node.id,
      label: plainText(`${node.id} · ${node.title}`),
      detail: plainText(statementOf(node)),
    }));
  const list = window.createQuickPick<(typeof items)[number]>();
  const placeholder = `Tick the ${suggested.length} to work out in full`;
  Object.assign(list, { title: header.title, placeholder, items, canSelectMany: true, ignoreFocusOut: true });
  list.selectedItems = items.filter(({ id }) => suggested.includes(id));
  const answer = await new Promise<string | undefined>((resolve) => {
    list.onDidAccept(() => {
      const ids = list.selectedItems.map(({ id }) => id);
      if (ids.length === suggested.length) resolve(ids.join(" "));
      else list.title = `Tick exactly ${suggested.length}, not ${ids.length}`;
    });
    list.onDidHide(() => resolve(undefined));
    list.show();
  });
  list.dispose();
  return answer;
}
