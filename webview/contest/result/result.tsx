import type { VNode } from "preact";
import { resultOf } from "../../../src/views/contest/result";
import { Fold } from "../../parts/fold";
import { Lead } from "../../parts/lead";
import { Asked, MemoBody } from "../../parts/memo";
import { NothingYet } from "../../parts/nothing-yet";
import { Phrase } from "../../prose/prose";
import { usePage } from "../../run";
import { Matrix } from "../matrix/matrix";
import { Pruning } from "./pruning";
import { Review } from "./review";
import { Solutions } from "./solutions";
import { Winner } from "./winner";

/** What won and why, then how it got there: the pruning of proposals, and the vote on solutions. */
export function Result(): VNode {
  const { state, entries, boards } = usePage();
  const result = resultOf(state, boards);
  const surveys = [...state.memos.values()].filter(({ panel }) => panel === undefined);
  const analysis = state.end?.question && boards.findLast((board) => board.analysis)?.analysis;
  return (
    <div class="result stack">
      {result && <Winner result={result} />}
      {analysis && (
        <Lead kicker={state.end?.message ?? ""} title={<Phrase text={analysis.title} />} tone="warning">
          {/* The header has just asked the question. */}
          <MemoBody memo={{ ...analysis, fields: { ...analysis.fields, question: "" } }} />
        </Lead>
      )}
      {entries.size === 0 && <NothingYet />}
      <Review />
      <Pruning />
      <Solutions shownAbove={analysis} />
      {result?.check && (
        <Fold summary={<h2>{result.check.title}</h2>} keptAs="check">
          <Matrix board={result.check} />
        </Fold>
      )}
      {surveys.length > 0 && (
        <Fold summary={<h2>How the explorers saw the problem</h2>} keptAs="surveys">
          {surveys.map((memo) => (
            <section key={memo.id} class="stack">
              <h3>{memo.title}</h3>
              <MemoBody memo={memo} />
            </section>
          ))}
        </Fold>
      )}
      <Asked />
    </div>
  );
}
