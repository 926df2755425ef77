import { expect, test } from "vitest";
import { claimId } from "../../src/store/ids";
import { workspace } from "../support/workspace";

test("an id passes over journals, other tools' folders and runs that are just starting", () => {
  const root = workspace({
    ".specs/runs/cart-2026-03-04.jsonl": "",
    ".specs/trees/cart-2-2026-03-04/notes.md": "",
  });
  const claim = () => claimId(root, "Cart", new Date(2026, 2, 4, 23, 59)).id;
  expect([claim(), claim()]).toEqual(["cart-3-2026-03-04", "cart-4-2026-03-04"]);
});

test("an id passes over the runs that other tools' files make up", () => {
  const root = workspace({
    [".specs/reports/Café-2026-03-04.1.md".normalize("NFD")]: "",
    ".specs/research/café-2-2026-03-04.selection.md": "",
    ".specs/solutions/café-3-2026-03-04/solution.md": "",
    ".specs/reports/café-4-step-1-2026-03-04.md": "",
  });
  expect(claimId(root, "Café", new Date(2026, 2, 4)).id).toBe("café-5-2026-03-04");
});
