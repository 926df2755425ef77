import { describe, expect, it } from "vitest";
import { lacksBrowser } from "../../support/browser";
import { ALL_POOR } from "../../support/scripted-contest";
import { cut, DISPUTED, explored } from "../support/contest";
import { cellOf } from "../support/matrix";
import { usePanel } from "../support/panel";
import { faultsOf } from "../support/reading";
import { THEMES } from "../support/themes";

describe.skipIf(lacksBrowser())("a contest's accessibility", () => {
  const open = usePanel();
  const looks = THEMES.flatMap((theme) => [400, 1280].map((width) => ({ theme, width })));

  it.for(looks)("has no fault in the $theme theme at $width px", async (look) => {
    const { events } = await explored({ ...DISPUTED, finalIsWorse: true });
    const { page, send } = await open(events, look);
    await page.getByRole("heading", { name: "Full text" }).click();
    for (const row of ["Correctness", "Checklist", "Score"]) await cellOf(page, `Solution C, ${row}`).click();
    const faults = await faultsOf(page);
    for (const node of ["P1", "C", "final"]) {
      await send({ type: "show", node });
      faults.push(...(await faultsOf(page)));
    }
    expect(faults).toEqual([]);
  });

  it("has no fault while it goes, waits for a choice, or asks its question", async () => {
    const [waiting, escalated] = await Promise.all([explored({}, { review: true }), explored(ALL_POOR)]);
    const [called] = cut(
      escalated.events,
      (event) => event.type === "panel" && event.purpose === "evaluation",
    );
    for (const [index, events] of [called, waiting.events, escalated.events].entries()) {
      const { page } = await open(events, { theme: THEMES[index], width: 400 });
      expect(await faultsOf(page)).toEqual([]);
    }
  });
});
