import { shorten } from "../run/words";
import type { Table } from "../views/contest/tables";
import { plain, type Terminal } from "./style";

const NARROWEST = 12;

/** The first column gives way when the table is too wide. If that is not enough, the table goes on beneath itself. */
export function tableText(table: Table, terminal: Terminal): string {
  const { paint, width } = terminal;
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column]?.length ?? 0)));
  const spare = width - widths.reduce((sum, each) => sum + each + 2, 0);
  const [first = 0, ...others] = widths;
  if (first + spare < Math.min(first, NARROWEST) && others.length > 1) {
    const half = 1 + Math.ceil(others.length / 2);
    const part = (from: number, to?: number): string =>
      tableText(table.map((row) => [row[0], ...row.slice(from, to)]) as Table, terminal);
    return `${part(1, half)}\n\n${part(half)}`;
  }
  widths[0] = Math.max(NARROWEST, first + Math.min(0, spare));
  const [head = "", ...rows] = table.map((row) =>
    widths
      .map((each, column) => `  ${shorten(plain(row[column] ?? ""), each).padEnd(each)}`)
      .join("")
      .trimEnd(),
  );
  return [paint("gray", head), ...rows].join("\n");
}
