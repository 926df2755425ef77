import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { lacksBrowser } from "../../support/browser";
import { CONFIRMED, GOING, marks } from "../support/audit";
import { cursorOf, itemOf, middleOf, outlineOf, press, useTab } from "../support/map";
import { oneLine } from "../support/reading";
import { judged, node } from "../support/records";

const DEEP = [...GOING, node("B1.K1", "Refunds repeat too", "", { parentId: "B1" })];
const radiusOf = async (page: Page) =>
  Math.round(Number(await page.locator(".ring").last().getAttribute("r")));
const titleAt = async (page: Page) => (await cursorOf(page).getAttribute("aria-label"))?.split(",")[0];

describe.skipIf(lacksBrowser())("using the map", () => {
  const open = useTab("Map");

  it("opens a scorecard on a click, but not at the end of a drag", async () => {
    const { page } = await open(GOING);
    const item = itemOf(page, /^Coupon/);
    const [x, y] = await middleOf(item);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x - 60, y - 30, { steps: 3 });
    await page.mouse.up();
    await expect.poll(() => middleOf(item)).toEqual([x - 60, y - 30]);
    await item.click();
    expect(await page.getByRole("heading", { level: 2 }).innerText()).toBe("Coupon applies twice on retry");
  });

  it("is one tab stop that begins at the best node, and is walked with the arrows", async () => {
    const { page } = await open(DEEP);
    await page.getByRole("button", { name: "Fit the whole map" }).focus();
    await page.keyboard.press("Tab");
    expect(await oneLine(page.getByRole("tooltip"))).toMatch(/^Confirmed 13\/15 Coupon applies twice/);
    const walked = [];
    for (const key of ["ArrowRight", "ArrowDown", "PageUp", "PageUp", "ArrowLeft", "ArrowUp", "End"]) {
      await page.keyboard.press(key);
      walked.push(await titleAt(page));
    }
    expect(walked).toEqual([
      "Refunds repeat too",
      "A retry repeats the discount",
      "Coupon applies twice on retry",
      "Tax is skipped for gifts",
      "Audit · cart.ts:40-88",
      "Audit · cart.ts:40-88",
      "Prices may change during checkout",
    ]);
    expect(await page.getByRole("tree").locator("[tabindex]").count()).toBe(0);
    await page.keyboard.press("Escape");
    expect(await page.getByRole("tooltip").count()).toBe(0);
    await page.keyboard.press("Enter");
    expect(await page.locator("h2:focus").innerText()).toBe("Prices may change during checkout");
  });

  it("zooms and fits by button, key and wheel, and brings the cursor into view", async () => {
    const { page } = await open(GOING);
    const whole = await radiusOf(page);
    await page.getByRole("button", { name: "Zoom in" }).click();
    expect(await radiusOf(page)).toBeGreaterThan(whole);
    await press(page, "+", "+", "End");
    expect(await page.getByRole("tooltip").isVisible()).toBe(true);
    const [x, y] = await middleOf(cursorOf(page));
    await press(page, "Shift+ArrowRight");
    expect(await middleOf(cursorOf(page))).toEqual([x - 80, y]);
    await press(page, "0");
    expect(await radiusOf(page)).toBe(whole);
    await page.getByRole("tree").hover();
    await page.mouse.wheel(0, -300);
    await expect.poll(() => radiusOf(page)).toBeGreaterThan(whole);
    await page.getByRole("button", { name: "Fit the whole map" }).click();
    expect(await radiusOf(page)).toBe(whole);
  });

  it("filters by verdict and by text, and keeps the way to each match", async () => {
    const { page } = await open(DEEP);
    const legend = page.getByRole("group", { name: "Show only" });
    expect(await oneLine(legend)).toBe(
      "Confirmed 1 Marginal 1 Unsettled 2 Refuted 1 Being judged 1 Merged 1",
    );
    await legend.getByText("Unsettled").click();
    await legend.getByText("Being judged").click();
    expect(await page.locator(".map").getByRole("status").innerText()).toBe("3 of 7");
    await page.getByRole("searchbox").fill("too REFUNDS");
    expect((await outlineOf(page)).map((line) => line.slice(0, 8))).toEqual([
      "1 Audit ",
      "2 Coupon",
      "3 Refund",
    ]);
    expect(await oneLine(legend)).toContain("Unsettled 0");
  });

  it("lets go of a chosen verdict that no node has any more", async () => {
    const { page, send } = await open(DEEP);
    await page.getByRole("button", { name: "Being judged" }).click();
    await send({
      type: "events",
      events: judged("B1.K1", CONFIRMED, [{ holds: "yes", reason: "", marks: marks(3, 3) }]),
    });
    expect(await outlineOf(page)).toHaveLength(8);
  });

  it("keeps the zoom, the filter and the cursor through an update and a reload", async () => {
    const { page, send } = await open(GOING);
    await page.getByRole("button", { name: "Unsettled" }).click();
    await press(page, "+", "+", "+", "End");
    const place = async () => [
      await titleAt(page),
      await middleOf(cursorOf(page)),
      await radiusOf(page),
      await page.getByRole("button", { pressed: true }).textContent(),
    ];
    const before = await place();

    const more = ["K2", "K3", "K4"].map((id) => node(id, `Finding ${id}`, ""));
    const ruled = more.flatMap((each) => [
      each,
      ...judged(each.id, CONFIRMED, [{ holds: "yes", reason: "", marks: marks(3, 3) }]),
    ]);
    await send({ type: "events", events: ruled });
    expect(await place()).toEqual(before);
    expect(await page.locator("[role=tree]:focus").count()).toBe(1);

    await page.reload();
    await send({ type: "events", events: [...GOING, ...ruled] });
    await expect.poll(place).toEqual(before);
  });
});
