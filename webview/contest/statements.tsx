import type { VNode } from "preact";
import type { Ballot, Card } from "../../src/run/contest";
import { type Board, cardOf, outOfFive } from "../../src/views/contest/boards";
import { Items } from "../prose/prose";
import { type Statement, Testimony } from "./testimony";
import { nameOn, placeOn } from "./words";

interface Props {
  board: Board;
  node: string;
}

/** Each judge's view of a candidate as a whole. */
export function Cards({ board, node, withSums }: Props & { withSums?: boolean }): VNode {
  const ask = (ballot: Ballot): Statement | undefined => {
    const card = cardOf(ballot, node);
    const place = board.panel.purpose === "pruning" ? placeOn(ballot, node) : undefined;
    if (!card) return place ? { upshot: place, reason: "" } : undefined;
    return {
      upshot: [outOfFive(card.score), place].filter(Boolean).join(", "),
      reason: card.reason,
      citations: card.citations,
      more: <Concerns concerns={card.concerns} />,
      sum: withSums ? card.working : [],
    };
  };
  return <Testimony board={board} ask={ask} />;
}

export function Concerns({ concerns }: Pick<Card, "concerns">): VNode | null {
  if (concerns.length === 0) return null;
  return (
    <div>
      <strong>Concerns</strong>
      <ul>
        <Items texts={concerns} />
      </ul>
    </div>
  );
}

/** Whom each judge put first, and why. */
export function Rankings({ board }: Pick<Props, "board">): VNode {
  const ask = ({ ranking, reason }: Ballot): Statement | undefined => {
    const names = ranking.map((id) => nameOn(board, id));
    if (names.length === 0 && !reason) return undefined;
    return { upshot: board.panel.purpose === "pruning" ? names.join(", ") : names[0], reason };
  };
  return <Testimony board={board} ask={ask} />;
}
