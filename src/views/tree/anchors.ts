import type { Anchors } from "../../run/tree";
import { listed } from "../../run/words";
import { blocks, escape, inline, type Page, prose, table } from "../markdown/text";

type Anchor = Anchors["terms"][number];

export function matchInWords({ match }: Anchor, { answer }: Anchors): string {
  const words = {
    exact: "Defined",
    alias: "Defined under another name",
    ambiguous: "Ambiguous",
    missing: "Not defined",
    conflict: "In conflict",
  };
  return match === "exact" || match === "alias"
    ? words[match]
    : `${words[match]}, ${answer ? "answered" : "unresolved"}`;
}

/** The root's terms, and what the project's term sheet says of each. */
export function anchorsPage(page: Page): string {
  const { anchors } = page.state;
  if (!anchors) return "";
  const rows = anchors.terms.map((anchor) =>
    [
      anchor.term,
      matchInWords(anchor, anchors),
      anchor.sense,
      anchor.entries.map(({ term, definition }) => `${term}: ${definition}`).join(" "),
    ].map((text) => inline(page, text)),
  );
  return blocks([
    "# Glossary anchors",
    `Held against ${escape(listed(anchors.sheets))}.`,
    rows.length > 0
      ? table(["Term", "Match", "As it is used", "On the sheet"], rows)
      : "No term has a special meaning here.",
    anchors.answer && prose(page, anchors.answer, "**Your answer.** "),
  ]);
}
