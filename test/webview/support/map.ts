import type { Locator, Page } from "playwright-core";
import type { RunEvent } from "../../../src/run/events";
import { type Panel, usePanel } from "./panel";

/** Opens the page, and turns to one of its tabs. */
export function useTab(name: string): ReturnType<typeof usePanel> {
  const open = usePanel();
  return async (events: RunEvent[], look): Promise<Panel> => {
    const panel = await open(events, look);
    await panel.page.getByRole("tab", { name }).click();
    await panel.send({ type: "events", events: [] });
    return panel;
  };
}

export function itemOf(page: Page, name: string | RegExp): Locator {
  return page.getByRole("treeitem", { name });
}

export function cursorOf(page: Page): Locator {
  return page.getByRole("treeitem", { selected: true });
}

/** Each item as a screen reader says it, after its level. */
export function outlineOf(page: Page): Promise<string[]> {
  return page
    .getByRole("treeitem")
    .evaluateAll((items) => items.map((item) => `${item.ariaLevel} ${item.ariaLabel}`));
}

export async function middleOf(locator: Locator): Promise<[number, number]> {
  const { x, y, width, height } = (await locator.boundingBox())!;
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  await page.getByRole("tree").focus();
  for (const key of keys) await page.keyboard.press(key);
}
