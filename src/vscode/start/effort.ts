import { type Memento, type QuickPickItem, window } from "vscode";
import type { Plan } from "../../engine/engine";
import { dollars, humanize, plural } from "../../run/words";
import { plainText } from "../plain-text";

const LAST_EFFORT = "effort";

/** Planning comes first, so that whatever is wrong with an order is said before the user is asked anything. */
export async function pickEffort(
  efforts: Record<string, { summary: string }>,
  planAt: (effort: string) => Plan,
  memory: Memento,
): Promise<Plan | undefined> {
  const items = Object.entries(efforts).map(([effort, { summary }]) => {
    const plan = planAt(effort);
    const description = plainText(`${capOf(plan)} · ${plan.models.join(", ")}`);
    return { effort, plan, label: humanize(effort), description, detail: summary };
  });
  const last = memory.get(LAST_EFFORT, "quick");
  const picked = await pickFrom(items, items[0]?.plan.title, ({ effort }) => effort === last);
  if (picked) void memory.update(LAST_EFFORT, picked.effort);
  return picked?.plan;
}

/** Whether a server's model has a price is not known until it is contacted, so both caps are given. */
function capOf({ limits, model }: Plan): string {
  const priced = model.provider === "anthropic" && !limits.setByUser.calls;
  return `at most ${dollars(limits.dollars)}${priced ? "" : ` or ${plural(limits.calls, "call")}`}`;
}

/** `showQuickPick` cannot preselect an item. */
async function pickFrom<Item extends QuickPickItem>(
  items: Item[],
  title: string | undefined,
  isPreselected: (item: Item) => boolean,
): Promise<Item | undefined> {
  const list = window.createQuickPick<Item>();
  Object.assign(list, { title, placeholder: "How much effort?", items, ignoreFocusOut: true });
  list.activeItems = items.filter(isPreselected);
  const picked = await new Promise<Item | undefined>((resolve) => {
    list.onDidAccept(() => resolve(list.selectedItems[0]));
    list.onDidHide(() => resolve(undefined));
    list.show();
  });
  list.dispose();
  return picked;
}
