import type { RunState } from "../../run/state";
import { recordPages } from "../contest/files";
import type { Page } from "../markdown/text";
import { summaryPath } from "../written";
import { offerOf } from "./outcome";
import { changeOverview, stepPage } from "./pages";
import { patchLines, patchPath } from "./patch";
import { partsOf, workOf } from "./work";

/** Each file that a change has so far, by its path in the workspace: the summary, the patch, and what led to them. */
export function changePages(state: RunState): Map<string, (page: Page) => string> {
  const pages = new Map([[summaryPath(state), changeOverview]]);
  const offer = offerOf(state);
  if (offer) pages.set(patchPath(state), () => patchLines(offer.files).join("\n"));
  for (const [index, { task, tries }] of partsOf(workOf(state)).entries()) {
    const name = state.header.id.replace(/(-\d{4}-\d\d-\d\d)?$/, `-step-${index + 1}$1`);
    if (task && (task.ruling || tries.length > 0))
      pages.set(`.specs/reports/${name}.md`, (page) => stepPage(page, task, tries));
  }
  return new Map([...pages, ...recordPages(state)]);
}
