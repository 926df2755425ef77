import { expect, test } from "vitest";
import { plainText } from "../../src/vscode/plain-text";

test("links and icons are broken, and read as they were written", () => {
  const written = "[Fix it](command:workbench.action.quit) $(check) total(items)";
  const shown = plainText(written);
  expect(shown).not.toMatch(/\]\(|\$\(/);
  expect(shown).toContain("total(items)");
  expect(shown.replaceAll("\u200b", "")).toBe(written);
});
