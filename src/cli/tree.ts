import type { Conclusion, Outcome } from "../run/records";
import type { RunState } from "../run/state";
import type { GroupItem, NodeItem } from "../views/items";
import { treeOutline } from "../views/tree/outline";
import { plain, type Terminal, wrap } from "./style";

export const COLOURS = {
  advances: "green",
  kept: "yellow",
  blocked: "magenta",
  pruned: "gray",
  merged: "gray",
} as const satisfies Record<Outcome, string>;

export function treeText(state: RunState, terminal: Terminal): (string | undefined)[] {
  const { conclusion } = state;
  return [
    conclusion && conclusionText(state, conclusion, terminal),
    ...treeOutline(state).map((item) =>
      // Over many files, what was set aside runs to thousands of lines, which the reports have.
      item.outcome === "pruned" && state.scopes.size > 0
        ? terminal.paint("gray", `${plain(item.label)}: in the reports`)
        : groupText(item, terminal),
    ),
  ];
}

function conclusionText(
  { nodes }: RunState,
  { pick, runnerUp, why, wouldFlip }: Conclusion,
  { paint, width }: Terminal,
): string {
  const title = (id: string): string => plain(nodes.get(id)?.title ?? id);
  return [
    paint("bold", `Pick: ${pick ? title(pick) : "change nothing"}`),
    wrap(why, 2, width),
    ...(runnerUp ? [paint("bold", `Runner-up: ${title(runnerUp)}`)] : []),
    paint("bold", "What would flip the choice"),
    ...wouldFlip.map((text) => wrap(text, 4, width).replace(/^ {4}/, "  - ")),
  ].join("\n");
}

function groupText({ label, outcome, children }: GroupItem, terminal: Terminal): string {
  const heading = terminal.paint(["bold", COLOURS[outcome]], plain(label));
  const items = children.map((item) => nodeText(item, terminal));
  return `${heading}\n${items.join(outcome === "pruned" ? "\n" : "\n\n")}`;
}

function nodeText(item: NodeItem, { paint, width, here }: Terminal): string {
  const place = item.children[0]?.place;
  const where = place ? paint("cyan", `${here(place.path)}:${place.startLine}`) : "";
  const badges = paint("gray", plain([item.node, ...item.badges].join(" · ")));
  if (item.outcome === "pruned") return `  ${plain(item.label)}  ${where}`.trimEnd();
  return [
    `  ${paint("bold", plain(item.label))}`,
    `  ${[where, badges].filter(Boolean).join("  ")}`,
    wrap(item.statement, 2, width),
    ...(item.gate ? [paint("gray", wrap(item.gate, 2, width))] : []),
    ...(item.question ? [wrap(`Left open: ${item.question}`, 2, width)] : []),
  ].join("\n");
}
