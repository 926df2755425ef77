// What the sides agree on, and what is still between them.
import { indexBy } from "../../run/index-by";
import type { Thought } from "../../run/thoughts";
import { gist } from "../digest-lines";
import { plainly } from "../search";
import { type Chain, type Dialectic, listOf, standingOf, stands, under } from "./state";

export interface Point {
  text: string;
  thoughts: string[];
}

/** What a synthesis records as agreed, and each assumption or piece of evidence that opposed sides both rely on. */
export function consensusOf(chains: Chain[]): Point[] {
  const grounds = (thought: Thought): string[] => [
    ...listOf(thought, "assumptions"),
    ...listOf(thought, "evidence"),
  ];
  const points = chains
    .filter(({ status }) => status !== "abandoned")
    .flatMap(({ thesis, antitheses, synthesis }) => [
      ...(synthesis
        ? listOf(synthesis, "consensusPoints").map((text) => ({ text, thoughts: [synthesis.id] }))
        : []),
      ...grounds(thesis).flatMap((text) => {
        const sharing = antitheses.filter((each) => grounds(each).map(plainly).includes(plainly(text)));
        return sharing.length > 0 ? { text, thoughts: [thesis, ...sharing].map(({ id }) => id) } : [];
      }),
    ]);
  return [...indexBy(points, ({ text }) => [plainly(text)]).values()].map((same) => ({
    text: same[0]?.text ?? "",
    thoughts: [...new Set(same.flatMap(({ thoughts }) => thoughts))],
  }));
}

/** The antitheses and challenges that no synthesis has resolved, the strongest first. */
export function objectionsOf(dialectic: Dialectic, chains: Chain[]): Thought[] {
  const standing = chains.filter(({ thesis }) => stands(thesis));
  const resolved = new Set(standing.flatMap(({ thesis }) => listOf(thesis, "resolves")));
  return standing
    .flatMap(({ thesis, antitheses }) => [...antitheses, ...under(dialectic, thesis.id, "challenging")])
    .filter(({ id }) => !resolved.has(id))
    .sort((a, b) => standingOf(dialectic, b) - standingOf(dialectic, a));
}

/** The open objections, and what each latest synthesis admits that it leaves unsettled. */
export function tensionsOf(dialectic: Dialectic, chains: Chain[]): Point[] {
  const objections = objectionsOf(dialectic, chains).map((objection) => {
    const thesis = dialectic.structure.get(objection.parentId ?? "");
    const standing = standingOf(dialectic, objection).toFixed(2);
    return {
      text: `${gist(objection, 160)}, with a standing of ${standing}, against ${gist(thesis, 60)}`,
      thoughts: [objection.id, thesis.id],
    };
  });
  const admitted = chains
    .filter(({ status }) => status === "open")
    .flatMap(({ thesis }) => listOf(thesis, "tensions").map((text) => ({ text, thoughts: [thesis.id] })));
  return [...objections, ...admitted];
}
