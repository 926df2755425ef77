import * as z from "zod";
import type { Thought } from "../../run/thoughts";
import { ask, fractionOf, Mark, Prose } from "../ask";
import { named } from "../digest-lines";
import type { Need } from "../pattern";
import { idsOf } from "../search";
import type { Inner } from "./inner";
import { APPRAISE, SCAN, SYNTHESISE, TRIAGE, WITHIN } from "./prompts";
import { limitOf } from "./settings";
import {
  confidenceOf,
  findingOf,
  kept,
  openPass,
  type Pass,
  type Pdr,
  QUESTION,
  scoreOf,
  subjectsOf,
} from "./state";

const MOST_NEEDS = 10;
const FEWEST_LISTED = 3;

const described = (subject: Thought): string => `${subject.content}\n${kept(subject).description}`.trim();
const listing = (subjects: Thought[]): string =>
  subjects.map((each) => `${each.id}: ${described(each)}`).join("\n\n");
const doubtsOf = (subject: Thought): string =>
  kept(subject)
    .uncertaintyAreas.map((doubt) => `\nDoubt: ${doubt}`)
    .join("");
const eachOf = <T>(subjects: Thought[], schema: T): Record<string, T> =>
  Object.fromEntries(subjects.map(({ id }) => [id, schema]));

function scan(subjects: Thought[], room: number): Need {
  const subject = z.object({ title: Prose, description: Prose, tags: z.array(Prose).min(1).max(3) });
  return {
    action: "branch",
    nodeId: QUESTION,
    suggestion: `branch ${QUESTION}: list up to ${room} more subjects, with tags and a score; merge ends the scan`,
    request: () =>
      ask(
        "thinker",
        SCAN,
        { listed_already: listing(subjects) },
        { subjects: z.array(subject).min(Math.min(FEWEST_LISTED, room)).max(room) },
        (parameters) => [{ action: "branch", nodeId: QUESTION, parameters }],
      ),
  };
}

function triage(subjects: Thought[]): Need {
  return {
    action: "evaluate",
    nodeId: subjects[0]?.id,
    suggestion: `evaluate ${idsOf(subjects).join(", ")}: no score yet; merge ends the scan`,
    request: () =>
      ask(
        "valuer",
        TRIAGE,
        { subjects: listing(subjects) },
        eachOf(subjects, z.object({ notes: Prose, promise: Mark })),
        (answer) =>
          Object.entries(answer).map(([nodeId, { notes, promise }]) => ({
            action: "evaluate",
            nodeId,
            parameters: { score: fractionOf(promise), notes },
          })),
      ),
  };
}

/** An inner pattern's need, as the outer structure knows it. */
function within(pdr: Pdr, subject: Thought, inner: Inner, need: Need): Need {
  return {
    action: need.action,
    nodeId: inner.outward(need.nodeId ?? QUESTION),
    suggestion: `${inner.outward(need.suggestion)} [subjectId ${subject.id}, by ${inner.session.pattern.name}]`,
    request() {
      const request = need.request();
      const earlier = pdr.inners.findLast((each) => each.subjectId === subject.id && each !== inner)?.best();
      const before = earlier && { earlier_finding: earlier.content + doubtsOf(subject) };
      return {
        ...request,
        material: {
          subject: described(subject),
          ...(request.role === "thinker" && before),
          ...request.material,
        },
        instruction: `${WITHIN}\n\n${request.instruction}`,
        moves: (answer) =>
          request.moves(answer).map((made) => {
            const move = inner.outwardMove(made);
            // A subject may be deepened twice, so the move names this session, by its first thought.
            return { ...move, parameters: { ...move.parameters, subjectId: inner.rootId } };
          }),
      };
    },
  };
}

function appraise(pdr: Pdr, subject: Thought, inner?: Inner): Need {
  return {
    action: "evaluate",
    nodeId: subject.id,
    suggestion: `evaluate ${named(subject)}: give the score and the confidence of what was found`,
    request() {
      const finding = inner?.best();
      const sections = inner?.outward(inner.session.digest().sections) ?? [];
      const summary = sections
        .map(({ title, lines }) => [title, ...lines.map(({ text }) => `- ${text}`)].join("\n"))
        .join("\n\n");
      const steps = pdr.structure.pathTo(finding?.id ?? "").slice(3, -1);
      const material = {
        subject: described(subject),
        working: [...steps.map(({ content }) => content), summary].join("\n\n").trim(),
        finding: finding?.content ?? "Nothing was found.",
      };
      const fields = { notes: Prose, uncertaintyAreas: z.array(Prose).max(3), value: Mark, confidence: Mark };
      const artifacts = summary ? [{ kind: "markdown", content: summary }] : [];
      return ask("valuer", APPRAISE, material, fields, ({ value, confidence, ...rest }) => [
        {
          action: "evaluate",
          nodeId: subject.id,
          parameters: { score: fractionOf(value), confidence: fractionOf(confidence), artifacts, ...rest },
        },
      ]);
    },
  };
}

function synthesise(pdr: Pdr, ranked: Thought[]): Need {
  return {
    action: "merge",
    nodeId: QUESTION,
    suggestion: `merge ${QUESTION}: write the synthesis, with decisions on ${idsOf(ranked).join(", ")}`,
    request() {
      const findings = ranked.map(
        (each) =>
          `${each.id}: ${each.content}\nValue ${scoreOf(each)}, confidence ${confidenceOf(each)}\n${findingOf(pdr, each.id)?.content ?? "It was not looked into."}${doubtsOf(each)}`,
      );
      const others = subjectsOf(pdr).filter(({ id }) => !ranked.some((each) => each.id === id));
      const material = { findings: findings.join("\n\n"), other_subjects: listing(others) };
      const fields = {
        synthesis: Prose,
        decisions: z.object(eachOf(ranked, z.object({ decision: Prose, rationale: Prose }))),
      };
      return ask("thinker", SYNTHESISE, material, fields, (answer) => {
        const decisions = Object.entries(answer.decisions).map(([subjectId, each]) => ({
          subjectId,
          ...each,
        }));
        return [{ action: "merge", content: answer.synthesis, parameters: { decisions } }];
      });
    },
  };
}

function deepening(pdr: Pdr, { waiting }: Pass): Need[] {
  return subjectsOf(pdr, waiting).flatMap((subject) => {
    const inner = pdr.inners.findLast(({ subjectId }) => subjectId === subject.id);
    const needs = inner?.session.next().map((need) => within(pdr, subject, inner, need)) ?? [];
    return needs.length > 0 ? needs : appraise(pdr, subject, inner);
  });
}

export function needsOf(pdr: Pdr): Need[] {
  const pass = openPass(pdr);
  if (!pass) return [];
  if (pass.policy.name === "deepen") return deepening(pdr, pass).slice(0, MOST_NEEDS);
  const subjects = subjectsOf(pdr, pass.subjectIds);
  if (pass.policy.name === "synthesize") return [synthesise(pdr, subjects)];
  const unscored = subjects.filter(({ score }) => score === undefined);
  return [
    unscored.length > 0
      ? triage(unscored)
      : scan(subjects, limitOf(pdr.settings, pass.policy) - subjects.length),
  ];
}
