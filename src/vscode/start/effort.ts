import { type Memento, type QuickPickItem, window } from "vscode";
import type { Engine, Plan } from "../../engine/engine";
import { humanize } from "../../run/words";
import { capInWords, estimateInBrief } from "../../views/estimate";
import { plainText } from "../plain-text";

const LAST_EFFORT = "effort";

/** Planning comes first, so that whatever is wrong with an order is said before the user is asked anything. */
export async function pickEffort(
  efforts: Record<string, { summary: string }>,
  planAt: (effort: string) => Promise<Plan>,
  { engine, memory }: { engine: Engine; memory: Memento },
): Promise<Plan | undefined> {
  const items = await Promise.all(
    Object.entries(efforts).map(async ([effort, { summary }]) => {
      const plan = await planAt(effort);
      const estimate = engine.estimate(plan);
      const description = estimate && `${estimateInBrief(estimate)} · ${capInWords(estimate, plan.limits)}`;
      return {
        effort,
        plan,
        label: humanize(effort),
        description,
        detail: plainText(`${summary} · ${plan.models.join(", ")}`),
      };
    }),
  );
  const last = memory.get(LAST_EFFORT, "quick");
  const picked = await pickFrom(items, items[0]?.plan.title, ({ effort }) => effort === last);
  if (picked) void memory.update(LAST_EFFORT, picked.effort);
  return picked?.plan;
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
