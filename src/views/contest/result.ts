import type { Strategy } from "../../run/contest";
import type { Node } from "../../run/records";
import type { RunState } from "../../run/state";
import { listed, plural } from "../../run/words";
import { type Board, boardsOf, cardOf, latest, nameOf, outOfFive } from "./boards";

/** What a contest has come to. */
export interface Result {
  /** The final text; or the best candidate, if the writer was lost. */
  node: Node;
  best: Node;
  strategy: Strategy;
  /** The vote that it came from. */
  board: Board;
  /** The final check, once it has begun. */
  check?: Board;
  /** "Solution B, polished" */
  origin: string;
  /** The final check's score for it, or else its mean from the vote. */
  score?: number;
  /** The final check preferred the best candidate, which is to be offered in its place. */
  worse: boolean;
}

/** Absent until a final text is written, and again once a redesign has put it aside. */
export function resultOf(state: RunState, boards = boardsOf(state)): Result | undefined {
  const board = latest(boards, "evaluation");
  const { award, strategy } = board ?? {};
  const [node, best] = [award?.node, award?.best].map((id) => state.nodes.get(id ?? ""));
  if (!board || !strategy || strategy.name === "REDESIGN" || !node || !best) return undefined;

  const check = boards.find(({ panel }) => panel.purpose === "final" && panel.cycle === board.panel.cycle);
  const written = strategy.name === "SELECT_AND_POLISH" ? `${nameOf(best)}, polished` : synthesisOf(board);
  const score = node === best ? board.ranked[0]?.standing?.mean : scoreIn(check, node);
  return {
    node,
    best,
    strategy,
    board,
    check,
    origin: node === best ? nameOf(best) : written,
    score,
    worse: award?.worse ?? false,
  };
}

function synthesisOf({ contenders }: Board): string {
  return `Synthesis of ${listed(contenders.map(({ label }) => label))}`;
}

function scoreIn(board: Board | undefined, node: Node): number | undefined {
  const [ballot] = board?.ballots ?? [];
  return ballot && cardOf(ballot, node.id)?.score;
}

/** What the final check found, in a sentence. */
export function checkInWords({ node, best, check, worse }: Result): string | undefined {
  const [ours, theirs] = [node, best].map((each) => outOfFive(scoreIn(check, each)));
  if (!ours || !theirs) return undefined;
  const [final, candidate] = [`the final text (${ours})`, `${nameOf(best)} (${theirs})`];
  return `A blind check preferred ${worse ? `${candidate} to ${final}` : `${final} to ${candidate}`}.`;
}

/** How far a contest has come, in a few words: "Solution B, polished · 4.30/5". Empty if it has nothing yet. */
export function standingOf(state: RunState): string {
  const boards = boardsOf(state);
  const result = resultOf(state, boards);
  const degraded = boards.some(({ tally }) => tally?.degraded);
  const parts = result
    ? [
        result.origin,
        outOfFive(result.score),
        result.strategy.weak && "weak",
        result.worse && `worse than ${nameOf(result.best)}`,
      ]
    : [soFar(state)];
  return [...parts, degraded && "degraded"].filter(Boolean).join(" · ");
}

function soFar({ nodes }: RunState): string {
  return ["proposal", "solution"]
    .map((kind) => [[...nodes.values()].filter((node) => node.kind === kind).length, kind] as const)
    .flatMap(([count, kind]) => (count > 0 ? plural(count, kind) : []))
    .join(", ");
}
