import { MAX_LISTED, outOfFive, type Reading } from "./figures";
import { tablesOf } from "./tables";

/** A row of the table in which proposals were chosen. */
export interface Selected {
  label: string;
  title?: string;
  points: number;
  mean?: number;
  /** The place that each judge gave it, by seat. */
  places: Map<number, number>;
}

const PROPOSAL = /^(?:proposal )?([a-z]\d+|[a-z](?=[:.]|$))\b[ :.·–—-]*(.*)$/i;
/** A bare 3 under a judge's name may be a place, points or a score. */
const PLACE = /^(\d)(?:st|nd|rd|th)\b/i;

/** In the table's own order. Empty unless every row has its own name and a whole number of points. */
export function readSelection(text: string): Reading<Selected[]> {
  for (const [headings = [], ...rows] of tablesOf(text).filter(({ length }) => length <= MAX_LISTED)) {
    const column = (name: RegExp): { heading: string; cells: string[] } => {
      const index = headings.findIndex((heading) => name.test(heading));
      return { heading: headings[index] ?? "", cells: rows.map((row) => row[index] ?? "") };
    };
    const names = column(/^proposals?$/i).cells.map(namedIn);
    const points = column(/^(?:total )?points$/i).cells;
    const distinct = new Set(names.map(({ label }) => label).filter(Boolean)).size === rows.length;
    if (rows.length === 0 || !distinct || !points.every((cell) => /^\d{1,4}$/.test(cell))) continue;

    const { heading, cells } = column(/^(?:mean|average)\b(?! (?:rank|place))/i);
    const means = heading ? outOfFive(cells, heading, text) : [];
    const value = names.map((name, row) => ({
      ...name,
      points: Number(points[row]),
      mean: typeof means === "string" ? undefined : means[row],
      places: placesIn(headings, rows[row] ?? []),
    }));
    return { value, unread: typeof means === "string" ? [`its means ${means}`] : [] };
  }
  return { value: [], unread: ["it has no table of proposals and their points"] };
}

function namedIn(cell: string): { label: string; title?: string } {
  const [, label, title] = PROPOSAL.exec(cell) ?? [];
  return label ? { label: label.toUpperCase(), title: title || undefined } : { label: cell };
}

function placesIn(headings: string[], row: string[]): Map<number, number> {
  return new Map(
    headings.flatMap((heading, column) => {
      const judge = /^judge ?([1-9]\d?)$/i.exec(heading)?.[1];
      const place = PLACE.exec(row[column] ?? "")?.[1];
      return judge && place ? [[Number(judge), Number(place)] as const] : [];
    }),
  );
}
