import type { Node, Outcome } from "../../run/records";
import type { RunState } from "../../run/state";
import { byId, humanize, plural } from "../../run/words";
import { boardsOf, outOfFive } from "../contest/boards";
import { badgesOf, resultOf } from "../contest/result";
import { fateOf } from "../contest/tables";
import { entriesOf, scoreLabel, verdictOf } from "../entries";

export type Look = Outcome | "root" | "open";

/** A node as a chart shows it. */
export interface Box {
  node: Node;
  look: Look;
  /** Its verdict and its score. */
  words: (string | undefined)[];
  score?: number;
}

/** In id order. */
export function boxesOf(state: RunState): Box[] {
  const boxes = { tree: treeBoxes, contest: contestBoxes, change: treeBoxes, thoughts: treeBoxes }[
    state.header.shape
  ](state);
  return boxes.sort((a, b) => byId(a.node.id, b.node.id));
}

function treeBoxes(state: RunState): Box[] {
  const entries = entriesOf(state);
  return [...state.nodes.values()].map((node): Box => {
    const entry = entries.get(node.id);
    if (!entry || node.kind === "root")
      return { node, look: "root", words: [state.scopes.get(node.id)?.stage] };
    const { outcome = "open", mergedInto, total } = entry.ruling ?? {};
    const words = mergedInto ? [fateOf(entry)] : [verdictOf(state, entry), scoreLabel(entry)];
    return { node, look: outcome, words, score: total };
  });
}

function contestBoxes(state: RunState): Box[] {
  const boards = boardsOf(state);
  const result = resultOf(state, boards);
  const standings = boards
    .filter(({ panel }) => panel.purpose !== "final")
    .flatMap(({ tally }) => tally?.standings ?? []);
  return [...state.nodes.values()].map((node): Box => {
    if (node.kind === "root") return { node, look: "root", words: [] };
    if (node === result?.node) return { node, look: "advances", words: badgesOf(result), score: Infinity };
    const ruling = state.rulings.get(node.id);
    const standing = standings.findLast((each) => each.node === node.id);
    const verdict = ruling
      ? fateOf({ ruling }) || humanize(ruling.label)
      : standing && plural(standing.votes, "vote");
    const look = ruling?.outcome ?? (standing ? "kept" : "open");
    return { node, look, words: [verdict, outOfFive(standing?.mean)], score: standing?.mean };
  });
}
