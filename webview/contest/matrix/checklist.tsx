import type { VNode } from "preact";
import type { Ballot, Specification } from "../../../src/run/contest";
import { plural } from "../../../src/run/words";
import { type Board, cardOf } from "../../../src/views/contest/boards";
import { Badges } from "../../parts/badges";
import { Fold } from "../../parts/fold";
import { Icon } from "../../parts/icon";
import { Phrase } from "../../prose/prose";
import { type Statement, Testimony } from "../testimony";

interface Props {
  board: Board;
  node: string;
}

/** The items that any judge found missed, and folded beneath them the rest. */
export function Checklist({ board, node }: Props): VNode {
  const items = board.specification?.checklist ?? [];
  const missed = items.filter(({ key }) =>
    board.ballots.some((each) => cardOf(each, node)?.checks[key]?.missed),
  );
  const met = items.filter((item) => !missed.includes(item));
  const list = (some: typeof items): VNode[] =>
    some.map((item) => <Item key={item.key} board={board} node={node} item={item} />);
  if (missed.length === 0) return <>{list(met)}</>;
  return (
    <>
      {list(missed)}
      {met.length > 0 && <Fold summary={`${plural(met.length, "item")} with no miss`}>{list(met)}</Fold>}
    </>
  );
}

function Item({ board, node, item }: Props & { item: Specification["checklist"][number] }): VNode {
  const ask = (ballot: Ballot): Statement | undefined => {
    const check = cardOf(ballot, node)?.checks[item.key];
    if (!check) return undefined;
    const upshot = (
      <>
        {check.missed ? <Icon name="close" tone="error" /> : <Icon name="check" tone="good" />}
        {check.yes ? "Yes" : "No"}
        {check.missed && ", a miss"}
      </>
    );
    return { upshot, reason: check.reason };
  };
  return (
    <div class="check stack">
      <p>
        <strong>
          <Phrase text={item.question} />
        </strong>{" "}
        <Badges texts={[item.importance]} />
      </p>
      <Testimony board={board} ask={ask} />
    </div>
  );
}
