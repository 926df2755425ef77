import * as z from "zod";
import type { Thought } from "../../run/thoughts";
import { ask, fractionOf, Mark, Prose } from "../ask";
import { named } from "../digest-lines";
import type { Need } from "../pattern";
import type { Inner } from "./inner";
import { APPRAISE, WITHIN } from "./prompts";
import { kept, type Pass, type Pdr, QUESTION, subjectsOf } from "./state";

export const described = (subject: Thought): string =>
  `${subject.content}\n${kept(subject).description}`.trim();
export const doubtsOf = (subject: Thought): string =>
  kept(subject)
    .uncertaintyAreas.map((doubt) => `\nDoubt: ${doubt}`)
    .join("");

/** An inner pattern's need, as the outer structure knows it. */
function within(pdr: Pdr, subject: Thought, inner: Inner, need: Need): Need {
  return {
    action: need.action,
    nodeId: inner.outward(need.nodeId ?? QUESTION),
    suggestion: `${inner.outward(need.suggestion)} [subjectId ${subject.id}, by ${inner.session.pattern.name}]`,
    how: need.how,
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
    how: "action evaluate, with score and confidence",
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

export function deepening(pdr: Pdr, { waiting }: Pass): Need[] {
  return subjectsOf(pdr, waiting).flatMap((subject) => {
    const inner = pdr.inners.findLast(({ subjectId }) => subjectId === subject.id);
    const needs = inner?.session.next().map((need) => within(pdr, subject, inner, need)) ?? [];
    return needs.length > 0 ? needs : appraise(pdr, subject, inner);
  });
}
