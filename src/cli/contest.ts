import type { RunState } from "../run/state";
import { shorten } from "../run/words";
import { type Board, boardsOf, latest, nameOf } from "../views/contest/boards";
import { pathOfText } from "../views/contest/files";
import { checkInWords, type Result, resultOf } from "../views/contest/result";
import { matrixKey, matrixTable, type Table, tallyTable } from "../views/contest/tables";
import { reportsOf } from "../views/files";
import { writtenAs } from "../views/written";
import { plain, type Terminal, wrap } from "./style";

/** A contest's result and why it won, then the pruning tally and the matrix. */
export function contestText(state: RunState, terminal: Terminal): (string | false | undefined)[] {
  const { paint, width, here } = terminal;
  const boards = boardsOf(state);
  const result = resultOf(state, boards);
  const [pruning, vote] = [latest(boards, "pruning"), latest(boards, "evaluation")];
  const { title = "", fields = {} } = vote?.analysis ?? {};
  return [
    result && resultText(state, result, terminal),
    title &&
      [paint("bold", plain(title)), wrap(`${fields.why ?? ""}\n${fields.lessons ?? ""}`, 2, width)].join(
        "\n",
      ),
    pruning?.tally && pruningText(pruning, state.end?.question?.choice !== undefined, terminal),
    vote?.tally && voteText(vote, terminal),
    state.header.imported &&
      [paint("bold", "Files"), ...reportsOf(state).map((path) => `  ${here(path)}`)].join("\n"),
  ];
}

function resultText(state: RunState, result: Result, { paint, width, here }: Terminal): string {
  const { node, best, worse } = result;
  const [output, candidate] = [node, best].map((each) => writtenAs(state, pathOfText(state, each)));
  return [
    paint(["bold", "green"], plain(node.title)),
    wrap(node.fields.summary ?? "", 2, width),
    output && `  ${paint("cyan", here(output))}`,
    "",
    paint("bold", "Why it won"),
    wrap(`${node.fields.why ?? ""}\n${checkInWords(result) ?? ""}`.trim(), 2, width),
    worse && candidate && `  ${plain(nameOf(best))} is in ${paint("cyan", here(candidate))}`,
  ]
    .filter((line) => typeof line === "string")
    .join("\n");
}

/** Proposals that no judge ranked are only counted, unless the reader has to choose among them. */
function pruningText(board: Board, choosing: boolean, terminal: Terminal): string {
  const { paint } = terminal;
  const ranked = board.ranked.filter(
    ({ standing, ruling }) => choosing || standing?.points !== 0 || ruling?.outcome === "advances",
  );
  const rest = board.ranked.length - ranked.length;
  return [
    paint("bold", board.title),
    tableText(tallyTable({ ...board, ranked }), terminal),
    ...(rest > 0 ? [paint("gray", `  and ${rest} that no judge ranked`)] : []),
  ].join("\n");
}

function voteText(board: Board, terminal: Terminal): string {
  const { paint, width } = terminal;
  const titled = board.contenders.filter(({ node }) => node.title !== nameOf(node));
  return [
    paint("bold", board.title),
    ...titled.map(({ node, label }) => wrap(`${label}: ${node.title}`, 2, width)),
    tableText(matrixTable(board), terminal),
    paint("gray", wrap(`${matrixKey(board)} ${board.strategy?.why ?? ""}`, 2, width)),
  ].join("\n");
}

/** The first column gives way when the table is too wide. */
function tableText(table: Table, { paint, width }: Terminal): string {
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column]?.length ?? 0)));
  const spare = width - widths.reduce((sum, each) => sum + each + 2, 0);
  widths[0] = Math.max(12, (widths[0] ?? 0) + Math.min(0, spare));
  const [head = "", ...rows] = table.map((row) =>
    widths
      .map((each, column) => `  ${shorten(plain(row[column] ?? ""), each).padEnd(each)}`)
      .join("")
      .trimEnd(),
  );
  return [paint("gray", head), ...rows].join("\n");
}
