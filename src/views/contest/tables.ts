import { twoPlaces } from "../../run/words";
import { type Board, cardOf, type Contender, contenderName, isDisputed, nameOf, shareOf } from "./boards";

/** Rows of plain text, the first of them the head. */
export type Table = [head: string[], ...rows: string[][]];

const PLACES = ["1st", "2nd", "3rd"];

/** The pruning tally: how each judge ranked each proposal, and what became of it. */
export function tallyTable({ ranked, ballots }: Board): Table {
  return [
    ["Proposal", ...ballots.map(({ judge }) => `Judge ${judge}`), "Points", "Mean", "Outcome"],
    ...ranked.map((contender) => {
      const { node, standing } = contender;
      return [
        `${nameOf(node)} ${node.title}`,
        ...ballots.map(({ ranking }) => PLACES[ranking.indexOf(node.id)] ?? ""),
        `${standing?.points ?? ""}`,
        figure(standing?.mean),
        fateOf(contender),
      ];
    }),
  ];
}

export function fateOf({ ruling }: Pick<Contender, "ruling">): string {
  if (ruling?.mergedInto) return `same as ${ruling.mergedInto}`;
  return ruling?.outcome === "advances" ? "chosen" : "";
}

/** Candidates by criteria. A cell holds each judge's mark in the order of their seats, and a `!` if they are far apart. */
export function matrixTable(board: Board): Table {
  const { contenders, ballots, specification } = board;
  const row = (name: string, cell: (contender: Contender) => string): string[] => [
    name,
    ...contenders.map(cell),
  ];
  const byJudge = (name: string, criterion?: string): string[] =>
    row(name, ({ node }) => {
      const cards = ballots.map((ballot) => cardOf(ballot, node.id));
      const figures = cards.map(
        (card) => (criterion === undefined ? figure(card?.score) : card?.marks[criterion]?.score) || "–",
      );
      return figures.join(" ") + (isDisputed(board, node.id, criterion) ? " !" : "");
    });
  const criteria = (specification?.criteria ?? []).map(({ key, name }) => {
    const share = specification && shareOf(specification, key);
    return byJudge(share ? `${name} (${share})` : name, key);
  });
  return [
    row("", contenderName),
    ...criteria,
    byJudge("Score"),
    row("Mean", ({ standing }) => figure(standing?.mean)),
    row("Votes", ({ standing }) => `${standing?.votes ?? ""}`),
  ];
}

/** What a reader needs in order to read a matrix, and how far its panel got. */
export function matrixKey({ ballots, tally }: Board): string {
  const { debate, disputes = [], degraded } = tally ?? {};
  const after =
    debate && (debate.rounds === 0 ? "without a debate" : `after round ${debate.rounds} of a debate`);
  return [
    `Marks are from 1 to 5, by ${ballots.length > 1 ? "judges" : "judge"} ${ballots.map(({ judge }) => judge).join(", ")}.`,
    disputes.length > 0 && "A ! shows where they are far apart.",
    after && (debate.end === "CONSENSUS" ? `They agreed ${after}.` : `They still disagreed ${after}.`),
    degraded && "This panel is degraded.",
  ]
    .filter(Boolean)
    .join(" ");
}

function figure(score: number | undefined): string {
  return score === undefined ? "" : twoPlaces(score);
}
