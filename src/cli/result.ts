import { join, relative } from "node:path";
import type { Conclusion, Outcome } from "../run/records";
import type { RunState } from "../run/state";
import { type GroupItem, type NodeItem, outlineOf } from "../views/outline";
import { callsOf, caveatsOf, summaryOf } from "../views/summary";
import { type Paint, plain, wrap } from "./style";

const COLOURS = {
  advances: "green",
  kept: "yellow",
  blocked: "magenta",
  pruned: "gray",
  merged: "gray",
} as const satisfies Record<Outcome, string>;

export interface Terminal {
  paint: Paint;
  width: number;
  /** A workspace path as it can be opened from the current folder. */
  here: (path: string) => string;
}

export function pathsFrom(cwd: string, root: string): Terminal["here"] {
  return (path) => plain(relative(cwd, join(root, path)));
}

export function resultText(state: RunState, terminal: Terminal): string {
  const { paint, width, here } = terminal;
  const { header, end, conclusion } = state;
  const outline = outlineOf(state);
  const [report] = outline.flatMap((item) => (item.kind === "files" ? item.children : []));
  const parts = [
    `${paint("bold", plain(header.title))}  ${paint("gray", plain(header.id))}\n${plain(summaryOf(state).line)}`,
    header.recorded && paint("yellow", wrap(`Recorded example. ${header.recorded}`, 0, width)),
    conclusion && conclusionText(state, conclusion, terminal),
    ...outline.map((item) => item.kind === "group" && groupText(item, terminal)),
    [
      wrap(end?.message ?? `Still running. ${state.phase}.`, 0, width),
      end?.question && paint("bold", wrap(end.question.text, 0, width)),
      ...caveatsOf(state).map((caveat) => paint("gray", wrap(caveat, 0, width))),
      paint("gray", plain(`${callsOf(state)}.`)),
      report && state.nodes.size > 1 && `Report: ${here(report.path)}`,
    ]
      .filter(Boolean)
      .join("\n"),
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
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
    ...(item.question ? [wrap(`Left open: ${item.question}`, 2, width)] : []),
  ].join("\n");
}
