import type { RunEvent } from "../../../src/run/events";
import type { Conclusion } from "../../../src/run/records";
import { CALL, cite, ended, groups, judged, node, pin, rubric, started } from "./records";

const GROUPS = groups({ Recommended: "advances", Viable: "kept" });
const [RECOMMENDED, VIABLE] = GROUPS;
const CARTS = cite("src/store.ts", 3, "const carts = new Map<string, Cart>();");
const WORDS = { kind: "words", quote: "no new service to run" } as const;

function option(id: string, title: string, statement: string, score: number): RunEvent[] {
  const marks = Object.fromEntries(
    [..."VRCFE"].map((key) => [key, { score, reason: "It suits one small server." }]),
  );
  const reason = "What it says of the store is true.";
  return [
    node(id, title, statement, { kind: "option", citations: [CARTS, WORDS] }),
    ...judged(id, score > 2 ? RECOMMENDED : VIABLE, [{ holds: "yes", reason, citations: [CARTS], marks }]),
  ];
}

export const CONCLUSION: Conclusion = {
  type: "conclusion",
  pick: "A1",
  runnerUp: "G1",
  why: "All carts pass through one map (src/store.ts:3), so a table can take its place with no change to any caller.",
  ifNothingChanges: "Every deploy empties every cart.",
  wouldFlip: ["A second server.", "Carts that are small enough for a cookie."],
  tradeOffs: [
    {
      node: "A1",
      gains: "Carts survive a crash, and can be queried.",
      costs: "A file to back up, and a schema to migrate.",
    },
    {
      node: "G1",
      gains: "The server keeps no state.",
      costs: "A cart cannot pass 4 kB, or follow its owner to another device.",
    },
  ],
  citations: [CARTS, WORDS],
};

export const DESIGN: RunEvent[] = [
  started("Design · How should carts survive a restart?"),
  {
    type: "legend",
    subject: "option",
    holdsQuestion: "Is what it says true?",
    framings: { A: "first principles", G: "substitution" },
    leadFields: [],
    groups: GROUPS,
  },
  rubric({ V: "value", R: "reversibility", C: "cost", F: "fit", E: "evidence" }),
  pin("src/store.ts", 30),
  CALL,
  ...option("A1", "Keep carts in SQLite", "Write each cart to a table in a file beside the server.", 3),
  ...option("G1", "Keep carts in a signed cookie", "Let the browser hold the cart.", 2),
  CONCLUSION,
  ended({ status: "CONVERGED", message: "Finished 2 rounds." }),
];
