import { overlaps } from "../../src/run/citation";
import { linesOf, normalizeText } from "../../src/source/decode";
import { findQuote } from "../../src/source/quote";
import type { Bug, Side } from "./cases";

/** A fault that a reviewer stands behind. */
export interface Report {
  text: string;
  places: { path: string; startLine: number; endLine: number; quote: string }[];
}

/** One reviewer's reports on one version of a file, with the grader's word on each. */
export type Graded = (Report & { describes: boolean })[];

export const COLUMNS = {
  found: "found",
  falseAlarms: "false alarms",
  twice: "listed twice",
  others: "other reports",
  links: "links",
  wrongLinks: "links that miss their quote",
};
export type Counts = Record<keyof typeof COLUMNS, number>;

/** `textOf` gives a file of that version, if it has one of that name. */
export function count(
  bug: Bug,
  side: Side,
  graded: Graded,
  textOf: (path: string) => string | undefined,
): Counts {
  const [startLine, endLine] = bug.lines;
  const same = graded.filter(({ describes }) => describes);
  const isAtIt = (place: Report["places"][number]) =>
    place.path === bug.file && overlaps(place, { startLine, endLine });
  const places = graded.flatMap((report) => report.places);
  const misses = places.filter((place) => {
    const found = findQuote(linesOf(normalizeText(textOf(place.path) ?? "")), place.quote, place);
    return !found || !overlaps(found, place);
  });
  return {
    found: Number(side === "buggy" && same.some((report) => report.places.some(isAtIt))),
    falseAlarms: Number(side === "fixed" && same.length > 0),
    twice: Number(side === "buggy" && same.length > 1),
    others: graded.length - same.length,
    links: places.length,
    wrongLinks: misses.length,
  };
}

export function total(all: Counts[]): Counts {
  const keys = Object.keys(COLUMNS) as (keyof Counts)[];
  return Object.fromEntries(
    keys.map((key) => [key, all.reduce((sum, each) => sum + each[key], 0)]),
  ) as Counts;
}
