import { posix } from "node:path";
import { ThemeIcon, Uri } from "vscode";
import type { Outcome } from "../../run/records";
import { baseName, placeLabel, shorten } from "../../run/words";
import type { NodeItem, OutlineItem, PhaseItem } from "../../views/items";
import { keyOf, type RunRef } from "../runs/ref";
import { branch, type Icon, icon, onClick, type Row } from "./row";

/** The shapes differ too, so that colour is never the only sign. */
const OUTCOMES: Record<Outcome, Icon> = {
  advances: ["circle-large-filled", "charts.green"],
  kept: ["circle-large", "charts.blue"],
  blocked: ["question", "charts.yellow"],
  pruned: ["circle-slash", "descriptionForeground"],
  merged: ["git-merge", "descriptionForeground"],
};

const PHASES: Record<PhaseItem["status"], { icon: Icon; said: string }> = {
  done: { icon: ["pass", "charts.green"], said: "done" },
  going: { icon: ["loading~spin"], said: "going" },
  halted: { icon: ["debug-pause"], said: "stopped here" },
  ahead: { icon: ["circle-large", "disabledForeground"], said: "to come" },
};

export function outlineRow(run: RunRef, item: OutlineItem): Row {
  const row = { id: `${keyOf(run)}/${item.id}`, label: item.label };
  const rowsOf = (items: OutlineItem[]) => (): Row[] => items.map((child) => outlineRow(run, child));
  switch (item.kind) {
    case "phase":
      return {
        ...row,
        iconPath: icon(PHASES[item.status].icon),
        tooltip: `${item.label}: ${PHASES[item.status].said}`,
        command: onClick("_coppice.showRun", run),
      };
    case "group":
      return {
        ...row,
        ...branch(rowsOf(item.children), ["advances", "blocked"].includes(item.outcome)),
        iconPath: icon(OUTCOMES[item.outcome]),
      };
    case "node":
      return {
        ...row,
        ...(item.children.length > 0 && branch(rowsOf(item.children))),
        ...(item.badges.includes("pick") && { iconPath: icon(["star-full", "charts.green"]) }),
        ...{ run, node: item.node },
        contextValue: ["node", ...(item.actions ?? [])].join(" "),
        description: describe(item),
        tooltip: explain(item),
        command: onClick("_coppice.showRun", run, item.node),
      };
    case "citation":
      return {
        ...row,
        description: shorten(item.quote, 80),
        tooltip: item.quote,
        iconPath: icon(["code"]),
        command: onClick("_coppice.openPlace", run, item.place),
      };
    case "files":
      return { ...row, ...branch(rowsOf(item.children)), iconPath: icon(["files"]) };
    case "file":
      return { ...fileRow(run.root, item.path), ...row };
  }
}

export function fileRow(root: string, path: string): Row {
  return {
    id: `${root}/${path}`,
    label: baseName(path),
    tooltip: path,
    // Only for the theme's file icon. A real URI would also be greyed out, since git ignores these files.
    resourceUri: Uri.from({ scheme: "coppice", path: posix.join("/", path) }),
    iconPath: ThemeIcon.File,
    command: onClick("_coppice.openFile", root, path),
  };
}

/** `13/15 · cart.ts:61` */
function describe({ badges, children: [first] }: NodeItem): string {
  const where = first ? [baseName(placeLabel({ ...first.place, endLine: first.place.startLine }))] : [];
  return [...badges, ...where].join(" · ");
}

function explain(item: NodeItem): string {
  const { label, statement, question } = item;
  const parts = [
    `${label}\n${describe(item)}`,
    shorten(statement, 600),
    question && `Open question: ${question}`,
  ];
  return parts.filter(Boolean).join("\n\n");
}
