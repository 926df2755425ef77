import { describe, expect, it } from "vitest";
import { lacksBrowser } from "../../support/browser";
import { cut, DEBATED, explored } from "../support/contest";
import { evidenceOf } from "../support/matrix";
import { usePanel } from "../support/panel";
import { faultsOf, oneLine, topOf } from "../support/reading";

describe.skipIf(lacksBrowser())("a debate", () => {
  const open = usePanel();
  const debated = async () => (await explored(DEBATED, { effort: "exhaustive" })).events;

  it("sets the sides of a dispute beside each other, and opens what was said in any round", async () => {
    const { page } = await open(await debated(), { theme: "light" });
    const [low, high] = await page
      .getByRole("group", { name: "Solution A, Correctness" })
      .locator(".side")
      .all();
    expect(await oneLine(low)).toMatch(/^2\/5 from judge 1 Judge 1 on the correctness.*cart\.coupons\.push/);
    expect(await oneLine(high)).toMatch(/^4\/5 from judges 2 and 3/);
    expect(await topOf(low)).toBe(await topOf(high));

    const course = page.getByRole("table", { name: "Solution A: marks by round" });
    await course.getByRole("button", { name: "Round 1, Score: 2.80, 4.00, 4.00 (down)" }).waitFor();
    await course.getByRole("button", { name: "Round 2, Correctness: 2 (up), 4, 4" }).waitFor();
    await course.getByRole("button", { name: "Alone, Correctness: 1, 4, 4" }).click();
    expect(await oneLine(evidenceOf(page))).toContain("Judge 1 1/5");
    await page.getByText("Judge 1 raised Solution A on Correctness from 1 to 2.").waitFor();
    expect(await faultsOf(page)).toEqual([]);
  });

  it("shows the rounds so far while it goes, and no dispute before the end", async () => {
    const [going, rest] = cut(await debated(), (event) => event.type === "ballot" && event.round === 2);
    const { page, send } = await open(going, { theme: "high-contrast", width: 400 });
    const course = page.getByRole("table", { name: "Solution A: marks by round" });
    expect(await course.getByRole("columnheader").count()).toBe(3);
    const disputes = page.getByRole("heading", { name: "Where the judges still differ" });
    expect(await disputes.count()).toBe(0);
    await send({ type: "events", events: rest });
    await disputes.waitFor();
    expect(await faultsOf(page)).toEqual([]);
  });
});
