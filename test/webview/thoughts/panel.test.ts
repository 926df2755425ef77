import { describe, expect, it } from "vitest";
import { PATTERNS } from "../../../src/patterns/registry";
import { lacksBrowser } from "../../support/browser";
import { ANSWER } from "../../support/scripted-thoughts";
import { ARGUMENT, longChain, moved, stepwise, thinker } from "../../support/thinking";
import { usePanel } from "../support/panel";
import { faultsOf } from "../support/reading";
import { THEMES } from "../support/themes";

describe.skipIf(lacksBrowser())("the panel of a line of thought", () => {
  const open = usePanel();
  const looks = Object.keys(PATTERNS).map((pattern, index) => ({
    pattern,
    theme: THEMES[index % THEMES.length],
    width: index % 3 === 0 ? 400 : 1280,
  }));

  it.for(looks)(
    "leads $pattern with the answer, and has no fault in $theme at $width px",
    async ({ pattern, ...look }) => {
      const { think, events } = await thinker();
      await think({ pattern });
      const { page, send } = await open(events, look);
      expect(await page.getByRole("heading", { level: 2 }).first().innerText()).toContain(ANSWER.title);
      const faults = await faultsOf(page);
      await send({ type: "show", node: "n2" });
      faults.push(...(await faultsOf(page)));
      await page.getByRole("tab", { name: "Map" }).click();
      faults.push(...(await faultsOf(page)));
      expect(faults).toEqual([]);
    },
  );

  it("leads from a line of the digest to a thought, and along its edges", async () => {
    const { page } = await open(ARGUMENT);
    await page
      .getByRole("listitem")
      .filter({ hasText: "The cache leads." })
      .getByRole("button", { name: "n3" })
      .click();
    const card = page.getByRole("article");
    expect(await card.innerText()).toMatch(
      /Evidence n3[^]*supports 0.9 to n1[^]*contradicts to n2[^]*The way here\s+n1/,
    );
    await card.getByRole("button", { name: "The cache is stale." }).first().click();
    expect(await card.innerText()).toMatch(
      /Hypothesis n1\s+best\s+0.80[^]*Net support\s+0.5[^]*supports 0.9 from n3/,
    );
  });

  it("shows thoughts as they arrive, before there is any digest, and as text", async () => {
    const { page, send } = await open(stepwise());
    await send({ type: "events", events: [moved([{ id: "n1", content: "<img src=x> is <b>text</b>" }])] });
    expect(await page.locator(".result").innerText()).toContain("<img src=x> is <b>text</b>");
  });

  it("opens any thought of 10,000, with only the end of the way to it", async () => {
    const { page, send } = await open(longChain(10_000));
    await send({ type: "show", node: "n5000" });
    expect(await page.getByRole("article").innerText()).toMatch(
      /Thought n5000[^]*4,969 earlier thoughts[^]*n4999/,
    );
  });
});
