import type { RunEvent } from "../../../src/run/events";
import { Halt } from "../../../src/run/run";
import { CALL, cite, ended, groups, judged, type Judgement, node, pin, rubric, started } from "./records";

const GROUPS = groups({ Confirmed: "advances", Marginal: "kept", Unsettled: "blocked", Refuted: "pruned" });
export const [CONFIRMED, MARGINAL, UNSETTLED, REFUTED] = GROUPS;

export function marks(S: number, X: number): Judgement["marks"] {
  return {
    S: { score: S, reason: S > 2 ? "Money is lost on every retry." : "A wrong total on valid use." },
    P: { score: 3, reason: "It names the very line, src/cart.ts:62." },
    R: { score: 3, reason: "A cart of 100 with `SAVE10`, applied twice, gives 81 where 90 is right." },
    F: { score: 3, reason: "One guard." },
    X: { score: X, reason: "Checkout retries after any timeout from the payment service." },
  };
}

const APPLY = cite(
  "src/cart.ts",
  61,
  "  applyCoupon(coupon: Coupon): void {",
  "    this.total = Math.round(this.total * (1 - coupon.percent / 100));",
  "    this.coupons.push(coupon.code);",
  "  }",
);
const RETRY = cite("src/checkout.ts", 18, "  return retry(3, () => charge(cart, coupon));");

/** An audit that has begun, and has found nothing so far. */
export const OPENING: RunEvent[] = [
  started("Audit · cart.ts:40-88"),
  {
    type: "legend",
    subject: "finding",
    holdsQuestion: "Is this a real defect?",
    framings: {
      A: "first principles",
      B: "inversion",
      D: "red team",
      F: "scale",
      J: "failure-driven",
      K: "high risk",
    },
    leadFields: ["root_cause", "exploit_path"],
    groups: GROUPS,
  },
  rubric({
    S: "severity",
    P: "position-specificity",
    R: "reproducibility",
    F: "fixability",
    X: "exploit-likelihood",
  }),
  pin("src/checkout.ts", 40),
  pin("src/cart.ts", 120),
  CALL,
  { type: "phase", name: "Judging" },
];

const CONFIRMED_BY_A_PANEL: RunEvent[] = [
  node(
    "B1",
    "Coupon applies twice on retry",
    "`applyCoupon` never checks whether the code has been used, so the retry at `checkout.ts:18` discounts a total that is already discounted.",
    {
      fields: {
        root_cause:
          "The discount changes `this.total` in place (src/cart.ts:62), and nothing reads `this.coupons`.",
        exploit_path:
          "1. Check out a cart of 100 with `SAVE10`.\n2. Let the first charge time out.\n3. The second charges **81**, not 90.",
        assumptions: "The cart outlives one attempt.",
      },
      citations: [APPLY],
      edits: [
        {
          path: "src/cart.ts",
          startLine: 61,
          endLine: 62,
          before: APPLY.quote.split("\n", 2).join("\n"),
          after: APPLY.quote.split("\n", 2).join("\n    if (this.coupons.includes(coupon.code)) return;\n"),
        },
      ],
    },
  ),
  ...judged(
    "B1",
    CONFIRMED,
    [
      {
        holds: "yes",
        reason: "I looked for a guard in the caller and found none: each attempt gets the same cart.",
        citations: [RETRY, APPLY],
        marks: marks(2, 2),
      },
      {
        holds: "yes",
        reason: "No test applies a coupon twice, and the retry does.",
        citations: [RETRY],
        marks: marks(3, 2),
      },
      { holds: "no", reason: "The documentation lets coupons stack.", marks: marks(2, 2) },
    ],
    { working: ["Two of three judges say that it holds.", "The marks add up to 13, and 11 advances."] },
  ),
  node("J1", "A retry repeats the discount", "The discount is taken once for each attempt."),
  { type: "ruling", node: "J1", outcome: "merged", label: "MERGED_INTO=B1", mergedInto: "B1", working: [] },
];

const THE_REST: RunEvent[] = [
  node(
    "F1",
    "Totals are summed again for each item",
    "`add` walks every line, so filling a cart takes quadratic time.",
    {
      citations: [cite("src/cart.ts", 44, "    this.total = sum(this.lines);")],
    },
  ),
  ...judged("F1", MARGINAL, [{ holds: "yes", reason: "True, but carts are small.", marks: marks(1, 1) }], {
    working: ["The marks add up to 11.", "Severity is 1, so it is at most marginal."],
  }),
  node(
    "K1",
    "Prices may change during checkout",
    "A price that changes between two reads is charged unseen.",
  ),
  ...judged(
    "K1",
    UNSETTLED,
    [{ holds: "cannot_tell", reason: "The catalogue is not in the workspace.", marks: marks(2, 1) }],
    {
      question: "Can a price change while a cart is open?",
    },
  ),
  node("A1", "Tax is skipped for gifts", "The branch at src/cart.ts:70 returns before tax is added.", {
    faults: ["The quote “if (gift) return;” is not in src/cart.ts."],
  }),
  ...judged("A1", UNSETTLED, [], { question: "Is the branch at src/cart.ts:70 there at all?" }),
  node("D1", "A negative quantity lowers the total", "`add` multiplies by a quantity that it never checks.", {
    citations: [cite("src/cart.ts", 42, "    this.lines.push({ price, quantity });")],
  }),
  ...judged("D1", REFUTED, [
    { holds: "no", reason: "Its only caller rejects that at src/checkout.ts:9.", marks: marks(0, 0) },
  ]),
];

/** A node of every kind, while the run still goes. */
export const GOING: RunEvent[] = [...OPENING, ...THE_REST, ...CONFIRMED_BY_A_PANEL];

export const AUDIT: RunEvent[] = [
  ...GOING,
  ended({
    status: "ROUNDS_EXHAUSTED",
    message: "Finished 1 round. 1 finding could go deeper; 2 are unsettled.",
  }),
];

const question = { key: "root", text: "Which of the two stores do you mean?" };

export const ASKING: RunEvent[] = [
  ...OPENING,
  ended(new Halt("EARLY_STOP", "root_underspecified", question.text, question).ending),
];
