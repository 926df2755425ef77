import * as z from "zod";
import type { Thought } from "../../run/thoughts";
import { ask, Prose } from "../ask";
import { named } from "../digest-lines";
import type { Need } from "../pattern";
import { idsOf } from "../structure";
import { ANGLES, EXAMINE, FROM_PERSPECTIVE, opposing, SYNTHESISE, THESIS } from "./prompts";
import {
  type Chain,
  chainOf,
  type Dialectic,
  latestOpen,
  listOf,
  QUESTION,
  standingOf,
  under,
} from "./state";
import { check, described, MOST_OBJECTIONS, openTo, shown, weigh } from "./valuing";

const MOST_NEEDS = 5;

const Texts = z.array(Prose).max(4);
const POSITION = { position: Prose, perspective: Prose, assumptions: Texts, evidence: Texts };

const argumentsOn = (dialectic: Dialectic, { id }: Thought): Thought[] => [
  ...under(dialectic, id, "supporting"),
  ...under(dialectic, id, "challenging"),
];

const debateOf = (dialectic: Dialectic, { thesis, antitheses }: Chain): Thought[] =>
  [thesis, ...antitheses].flatMap((position) => [position, ...argumentsOn(dialectic, position)]);

function earlierThan(dialectic: Dialectic, thesis: Thought): Thought[] {
  return dialectic.structure
    .pathTo(thesis.id)
    .slice(0, -1)
    .flatMap(({ id }) => under(dialectic, id, "antithesis"));
}

function position(
  nodeRole: string,
  nodeId: string,
  suggestion: string,
  brief: () => [string, Record<string, string>],
): Need {
  return {
    action: "continue",
    nodeId,
    suggestion,
    request: () =>
      ask("thinker", ...brief(), POSITION, ({ position: content, ...notes }) => [
        { action: "continue", nodeId, content, parameters: { nodeRole, ...notes } },
      ]),
  };
}

function oppose(dialectic: Dialectic, { thesis, round }: Chain, seat: number): Need {
  const { perspectives, antithesesPerThesis } = dialectic.settings;
  const turn = (round - 1) * antithesesPerThesis + seat;
  const perspective = seat < perspectives.length ? perspectives[turn % perspectives.length] : undefined;
  const suggestion = `oppose ${named(thesis)}: continue with nodeRole "antithesis" (${seat + 1} of ${antithesesPerThesis})`;
  return position("antithesis", thesis.id, suggestion, () => [
    opposing(perspective ? FROM_PERSPECTIVE : (ANGLES[turn % ANGLES.length] ?? "")),
    {
      earlier_rounds: shown(earlierThan(dialectic, thesis)),
      thesis: described(thesis),
      perspective: perspective ?? "",
    },
  ]);
}

function examine(dialectic: Dialectic, chain: Chain, examined: Thought): Need {
  const nodeId = examined.id;
  return {
    action: "continue",
    nodeId,
    suggestion: `examine ${named(examined)}: continue with nodeRole "supporting" or "challenging"`,
    request() {
      const material = { debate: shown(debateOf(dialectic, chain)), position: named(examined) };
      return ask("thinker", EXAMINE, material, { supporting: Prose, challenging: Prose }, (answer) =>
        Object.entries(answer).map(([nodeRole, content]) => ({
          action: "continue",
          nodeId,
          content,
          parameters: { nodeRole },
        })),
      );
    },
  };
}

function synthesise(dialectic: Dialectic, chain: Chain): Need {
  const nodeId = chain.thesis.id;
  return {
    action: "merge",
    nodeId,
    suggestion: `merge ${named(chain.thesis)}: write its synthesis with ${idsOf(chain.antitheses).join(", ")}`,
    request() {
      const debate = debateOf(dialectic, chain);
      const marked = (thought: Thought): string =>
        described(
          thought,
          `\n  strength ${standingOf(dialectic, thought)}: ${listOf(thought, "reason").join("")}`,
        );
      const earlier = openTo(dialectic).filter(({ id }) => !debate.some((each) => each.id === id));
      const material = {
        debate: debate.map(marked).join("\n\n"),
        still_open: shown(earlier.slice(0, MOST_OBJECTIONS)),
      };
      const fields = { position: Prose, assumptions: Texts, consensusPoints: Texts, tensions: Texts };
      // Whether it resolves anything is for a valuer to say.
      return ask("thinker", SYNTHESISE, material, fields, ({ position: content, ...notes }) => [
        { action: "merge", nodeId, content, parameters: { ...notes, resolves: [] } },
      ]);
    },
  };
}

export function needsOf(dialectic: Dialectic): Need[] {
  const { maxRounds, antithesesPerThesis, crossExamine } = dialectic.settings;
  const thesis = latestOpen(dialectic);
  if (!thesis) {
    const question = dialectic.structure.get(QUESTION).content;
    return [
      position("thesis", QUESTION, `continue with nodeRole "thesis": state a position`, () => [
        THESIS,
        { question },
      ]),
    ];
  }
  const chain = chainOf(dialectic, thesis);
  const { antitheses, round } = chain;
  const checks = thesis.kind === "synthesis" && thesis.score === undefined ? [check(dialectic, thesis)] : [];
  if (round > maxRounds && antitheses.length === 0) return checks;

  const seats = Array.from({ length: antithesesPerThesis }, (_, seat) => seat).slice(antitheses.length);
  if (seats.length > 0) return [...seats.map((seat) => oppose(dialectic, chain, seat)), ...checks];
  const unexamined = [thesis, ...antitheses].filter(
    (each) => crossExamine && argumentsOn(dialectic, each).length === 0,
  );
  if (unexamined.length > 0)
    return unexamined.slice(0, MOST_NEEDS).map((each) => examine(dialectic, chain, each));
  const debate = debateOf(dialectic, chain);
  const unweighed = debate.filter(({ score }) => score === undefined);
  return [unweighed.length > 0 ? weigh(debate, unweighed) : synthesise(dialectic, chain)];
}
