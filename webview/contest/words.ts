import type { Ballot } from "../../src/run/contest";
import type { Outcome } from "../../src/run/records";
import { type Board, contenderName } from "../../src/views/contest/boards";

/** What became of a proposal. */
export const FATES: Partial<Record<Outcome, string>> = {
  advances: "Goes on",
  merged: "Gave way to its twin",
  pruned: "Pruned",
};

const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** "2nd", if the judge ranked the node at all. */
export function placeOn({ ranking }: Ballot, node: string): string | undefined {
  const place = ranking.indexOf(node) + 1;
  return place > 0 ? `${place}${SUFFIXES[ORDINALS.select(place)] ?? "th"}` : undefined;
}

/** A node as one panel's judges know it. */
export function nameOn({ contenders }: Board, id: string): string {
  const contender = contenders.find(({ node }) => node.id === id);
  return contender ? contenderName(contender) : id;
}
