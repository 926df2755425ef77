import type { Locator, Page } from "playwright-core";
import { oneLine } from "./reading";

/** The first matrix in view. */
export function matrixOf(page: Page): Locator {
  return page.getByRole("table", { name: /: marks$/ }).first();
}

/** By the start of its name: "Solution A, Correctness". */
export function cellOf(page: Page, name: string): Locator {
  return matrixOf(page).getByRole("button", { name });
}

export function evidenceOf(page: Page): Locator {
  return page.getByRole("group", { name: /^Evidence: / });
}

export async function rowsIn(page: Page): Promise<string[]> {
  return Promise.all((await matrixOf(page).getByRole("rowheader").all()).map(oneLine));
}
