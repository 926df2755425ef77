import type { VNode } from "preact";
import { sizeOf } from "../../src/views/change/patch";
import { factsOf, workOf } from "../../src/views/change/work";
import { cardOf } from "../../src/views/contest/boards";
import type { Entry } from "../../src/views/entries";
import { Matrix } from "../contest/matrix/matrix";
import { MemoBody } from "../contest/memo";
import { Cards } from "../contest/statements";
import { Badges } from "../parts/badges";
import { Icon, OUTCOME_SIGNS } from "../parts/icon";
import { NodeTitle } from "../parts/node-title";
import { Items, Phrase, Prose } from "../prose/prose";
import { usePage } from "../run";
import { Faults } from "../scorecards/faults";
import { Part } from "../scorecards/part";
import { CheckRun } from "./check";
import { Diff } from "./diff";

/** A task, an attempt, a test or a fix: how it fared and why, what it changed, and its author's notes. */
export function Scorecard({ entry: { node } }: { entry: Entry }): VNode | null {
  const { state, boards } = usePage();
  const all = workOf(state, boards);
  const work = all.find((each) => each.node === node);
  if (!work) return null;
  const { name, outcome, verdict, ruling, files, check, board } = work;
  const { summary, task, ...notes } = node.fields;
  const kin = {
    "Part of": all.filter((each) => each.node.id === node.parentId && each.node.kind === "task"),
    "Built on": all.filter((each) => each.node.id === node.parentId && each.node.kind !== "task"),
    "Led to": all.filter((each) => each.node.parentId === node.id),
  };
  return (
    <article class="scorecard stack">
      <div class="standing">
        <div class="row">
          <Icon {...OUTCOME_SIGNS[outcome]} />
          <strong>{name}</strong>
          <Badges texts={[verdict.toLowerCase(), ...factsOf(work)]} />
        </div>
        <h2 tabIndex={-1} data-focus-start>
          <Phrase text={node.title} />
        </h2>
        {Object.entries(kin).flatMap(([relation, others]) =>
          others.map((other) => (
            <p key={other.node.id} class="muted">
              {relation} <NodeTitle id={other.node.id} name={other.node.name} />
            </p>
          )),
        )}
      </div>
      {!!node.faults?.length && <Faults faults={node.faults} />}
      {[task, summary].map((text) => text && <Prose key={text} text={text} />)}
      {!!ruling?.working.length && (
        <Part title="How the verdict was reached">
          <ul>
            <Items texts={ruling.working} />
          </ul>
        </Part>
      )}
      {check && (
        <div class="part">
          <CheckRun title="The check" check={check} startsOpen={!check.passed} />
        </div>
      )}
      {board && (
        <Part title="The review">
          {board.ballots.some((ballot) => cardOf(ballot, node.id)) && <Cards board={board} node={node.id} />}
          <Matrix board={board} current={node.id} />
        </Part>
      )}
      {files && (
        <Part title="Its patch" upshot={<span class="count">{sizeOf(files)}</span>}>
          <Diff files={files} within={node.id} />
        </Part>
      )}
      {(Object.values(notes).some(Boolean) || node.citations.length > 0) && (
        <Part title="Notes">
          <MemoBody memo={{ fields: notes, citations: node.citations }} />
        </Part>
      )}
    </article>
  );
}
