import { describe, expect, it } from "vitest";
import { lacksBrowser } from "../../support/browser";
import { SPLIT } from "../../support/scripted-contest";
import { explored } from "../support/contest";
import { usePanel } from "../support/panel";
import { oneLine } from "../support/reading";

describe.skipIf(lacksBrowser())("a contest's result", () => {
  const open = usePanel();

  it("leads with the final solution and why it won, then the pruning tally, then the matrix", async () => {
    const { page } = await open((await explored(SPLIT)).events);
    expect((await page.getByRole("heading", { level: 2 }).allTextContents()).slice(0, 3)).toEqual([
      "The final solution A SQLite file",
      "Proposals (18)",
      "Solutions",
    ]);
    expect(await oneLine(page.locator(".lead"))).toMatch(
      /Synthesis of A, B and C 4.65\/5.*Why it won It is the only one.*Judges 1 and 2 chose Solution A; judge 3 chose Solution B\. The votes split.*better than Solution A/,
    );
  });

  it("keeps the long text folded, and asks the host for its file", async () => {
    const { page, posted } = await open((await explored()).events);
    const sentence = page.getByText("A failed write fails the request.");
    expect(await sentence.count()).toBe(0);
    await page.getByRole("heading", { name: "Full text" }).click();
    await sentence.waitFor();
    await page.getByRole("button", { name: "Open the final text" }).click();
    expect(await posted()).toContainEqual({ type: "openText", node: "final" });
  });

  it("offers no file for a recorded run", async () => {
    const { events, state } = await explored();
    const { page } = await open([{ ...state.header, recorded: "Made in March." }, ...events.slice(1)]);
    expect(await page.getByRole("button", { name: /^Open/ }).count()).toBe(0);
  });

  it("shows each judge's places, the points, and a twin that gave up its place", async () => {
    const { page } = await open((await explored({ ranking: () => ["P1", "P7", "P2"] })).events);
    const rows = page.getByRole("table", { name: "Pruning tally" }).getByRole("row");
    expect(await Promise.all((await rows.all()).slice(1).map(oneLine))).toEqual([
      "P1 A SQLite file Became Solution A 1st 1st 1st 9 4.00",
      "P7 A SQLite file Gave up its place · Same approach as P1 2nd 2nd 2nd 6 3.00",
      "P2 A snapshot at shutdown Became Solution B 3rd 3rd 3rd 3 4.00",
      "P3 An append-only log Became Solution C 0 4.00",
    ]);
    await page.getByRole("button", { name: "Show the other 14" }).click();
    expect(await rows.count()).toBe(19);
  });

  it("says when the final text is worse, and offers the best candidate", async () => {
    const { page, posted } = await open((await explored({ finalIsWorse: true })).events);
    expect(await oneLine(page.locator(".lead"))).toContain("The final text is worse than Solution B.");
    await page.getByRole("button", { name: "Open Solution B" }).click();
    expect(await posted()).toContainEqual({ type: "openText", node: "B" });
  });

  it("says when the winner is weak, and offers a redesign", async () => {
    const { page, posted } = await open((await explored({ marks: () => [2, 2, 3] })).events);
    expect(await oneLine(page.locator(".lead"))).toContain("This is a weak result.");
    await page.getByRole("button", { name: "Redesign" }).click();
    expect(await posted()).toContainEqual({ type: "resume" });
  });
});
