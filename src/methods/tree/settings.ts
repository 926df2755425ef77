import * as z from "zod";
import type { Options } from "../../run/events";
import { amount, CommonOptions, count, type Effort, parseOptions } from "../options";

export const TreeOptions = CommonOptions.extend({
  focus: z.string().optional().describe("what to pay most attention to"),
  width: count.describe("the most leaves that the tree may have"),
  depth: count.describe("the most levels below the root"),
  rounds: count.describe("the most rounds"),
  minNoveltyRatio: amount
    .max(1, "must be at most 1")
    .optional()
    .describe("converge when a smaller share of new nodes advances (0.15)"),
});

/** Which nodes get three judges and not one. */
export type PanelRule = "none" | "advancing" | "all";

interface TreeEffort extends Effort {
  rounds: number;
  /** How many nodes a later round expands. */
  expand: number;
  /** How many framings each author takes. */
  perAuthor: { root: number; other: number };
  panel: PanelRule;
}

export const EFFORTS = {
  quick: {
    summary: "1 round, 3 authors, 1 judge each",
    rounds: 1,
    expand: 3,
    perAuthor: { root: 4, other: 4 },
    panel: "none",
    budget: 3,
    maxCalls: 200,
  },
  standard: {
    summary: "2 rounds, 12 authors, 3 judges for the best",
    rounds: 2,
    expand: 3,
    perAuthor: { root: 1, other: 4 },
    panel: "advancing",
    budget: 12,
    maxCalls: 800,
  },
  exhaustive: {
    summary: "until nothing new turns up, 3 judges each",
    rounds: Infinity,
    expand: Infinity,
    perAuthor: { root: 1, other: 1 },
    panel: "all",
    budget: 40,
    maxCalls: 2500,
  },
} satisfies Record<string, TreeEffort>;

export interface TreeSettings extends TreeEffort {
  preset: string;
  focus?: string;
  width: number;
  depth: number;
  minNoveltyRatio: number;
}

/** The effort's settings, overridden by whatever else the user gave. */
export function settingsOf(options: Options): TreeSettings {
  const data = parseOptions(TreeOptions.extend({ preset: z.string() }), options);
  return {
    ...EFFORTS[data.effort ?? "standard"],
    width: Infinity,
    depth: Infinity,
    minNoveltyRatio: 0.15,
    ...data,
  };
}
