import type { VNode } from "preact";
import { latest } from "../../../src/views/contest/boards";
import { Fold } from "../../parts/fold";
import { Button } from "../../parts/toolkit";
import { usePage } from "../../run";
import { useKept } from "../../storage";
import { type Candidate, candidatesOf } from "../candidates";
import { Absences } from "../seats";
import { Rankings } from "../statements";
import { Choice } from "./choice";
import { Tally } from "./tally";

/** The proposals as they arrive, and then as the judges ranked them. */
export function Pruning(): VNode | null {
  const page = usePage();
  const [showsAll, setShowsAll] = useKept(`${page.runKey}/proposals`, false);
  const proposals = candidatesOf(page, "proposal");
  if (proposals.length === 0) return null;

  const board = latest(page.boards, "pruning");
  const question = page.state.end?.question;
  const placed = proposals.filter(isPlaced);
  // Those that no judge placed would only push the matrix out of sight.
  const rest = placed.length > 0 && !question?.choice ? proposals.length - placed.length : 0;
  const heading = (
    <h2>
      Proposals <span class="count">({proposals.length})</span>
    </h2>
  );
  return (
    <Fold
      summary={heading}
      startsOpen
      keptAs={question?.choice ? undefined : "proposals"}
      key={question?.choice && "choice"}
    >
      {board && <Absences board={board} />}
      {question?.choice ? (
        <Choice board={board} proposals={proposals} {...question.choice} />
      ) : (
        <Tally board={board} proposals={rest > 0 && !showsAll ? placed : proposals} />
      )}
      {rest > 0 && (
        <div>
          <Button appearance="secondary" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? "Hide" : "Show"} the other {rest}
          </Button>
        </div>
      )}
      {board?.ballots.some(({ reason }) => reason) && (
        <Fold summary="Why the judges ranked them so" keptAs="rankings">
          <Rankings board={board} />
        </Fold>
      )}
    </Fold>
  );
}

function isPlaced({ standing, ruling }: Candidate): boolean {
  return !!standing?.points || ruling?.outcome === "advances";
}
