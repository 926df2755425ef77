import type { Node } from "../../src/run/records";
import type { Board, Contender } from "../../src/views/contest/boards";
import type { RunView } from "../run";

export interface Candidate extends Contender {
  /** The panel that judges it, once that has been called. */
  board?: Board;
}

export function candidateOf({ state, boards }: RunView, node: Node): Candidate {
  // The best solution also stands in the final check, but there only as the measure of the final text.
  const board = boards.findLast(
    ({ panel, contenders }) =>
      (panel.purpose === "final") === (node.kind === "final") &&
      panel.cycle === (node.cycle ?? panel.cycle) &&
      contenders.some((each) => each.node === node),
  );
  const contender = board?.contenders.find((each) => each.node === node);
  return { node, label: node.id, ruling: state.rulings.get(node.id), ...contender, board };
}

/** The nodes of one kind, judged or not: the latest cycle first, and within it the best. */
export function candidatesOf(run: RunView, kind: string): Candidate[] {
  const place = ({ board, node }: Candidate): number =>
    board?.ranked.findIndex((each) => each.node === node) ?? run.entries.size;
  return [...run.entries.values()]
    .flatMap(({ node }) => (node.kind === kind ? candidateOf(run, node) : []))
    .sort((a, b) => (b.node.cycle ?? 1) - (a.node.cycle ?? 1) || place(a) - place(b));
}
