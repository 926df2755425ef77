import { entriesOf, scoreLabel, verdictOf } from "../entries";
import { heading } from "../markdown/heading";
import { blocks, escape, inline, type Page } from "../markdown/text";

/** Every node under its parent, merged ones too. Ids are paths, so id order is tree order. */
export function treePage(page: Page): string {
  const { state } = page;
  const lines = [...entriesOf(state).values()].map((entry) => {
    const { id, title } = entry.node;
    const verdict = [verdictOf(state, entry), scoreLabel(entry)].filter(Boolean).join(" ");
    const indent = "  ".repeat(id.split(".").length - 1);
    return `${indent}- [${id}](nodes/${id}.md) ${inline(page, title)} · ${escape(verdict)}`;
  });
  return blocks([heading(page), lines.join("\n")]);
}
