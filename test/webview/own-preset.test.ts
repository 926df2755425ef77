import { describe, expect, it } from "vitest";
import { JournalReader } from "../../src/store/journal";
import { lacksBrowser } from "../support/browser";
import { rig } from "../support/engine";
import { HAZARDS } from "../support/own-preset";
import { FINDINGS } from "../support/scripted-model";
import { write } from "../support/workspace";
import { usePanel } from "./support/panel";

describe.skipIf(lacksBrowser())("a run of the user's own preset", () => {
  const open = usePanel();

  it("shows in that preset's labels, dimensions and fields", async () => {
    const { root, start } = await rig();
    write(root, { ".specs/presets/hazards.md": HAZARDS });
    const target = { path: "src/cart.ts", ranges: [] };
    const { header } = await start({
      command: "tree",
      target,
      options: { preset: "hazards", effort: "quick" },
    });
    const { page } = await open(new JournalReader(root, header.id).read());

    expect(await page.getByRole("heading", { level: 2 }).allInnerTexts()).toEqual([
      "Urgent (3)",
      "Harmless (1)",
      "What the run understood",
    ]);
    await page.getByRole("button", { name: FINDINGS.remove.title }).click();
    await page.getByRole("heading", { name: "All fields" }).click();
    await page.getByText("Blast radius", { exact: true }).waitFor();
    const text = await page.locator("body").textContent();
    for (const word of [/quietness/i, /toil/i]) expect(text).toMatch(word);
    expect(text).not.toMatch(/confirmed|severity|finding/i);
  });
});
