import * as z from "zod";
import type { Thought } from "../../run/thoughts";
import { ask, eachOf, fractionOf, Mark, Prose } from "../ask";
import type { Need } from "../pattern";
import { idsOf } from "../structure";
import { deepening, described, doubtsOf } from "./deepening";
import { SCAN, SYNTHESISE, TRIAGE } from "./prompts";
import { limitOf } from "./settings";
import { confidenceOf, findingOf, openPass, type Pdr, QUESTION, scoreOf, subjectsOf } from "./state";

const MOST_NEEDS = 10;
const FEWEST_LISTED = 3;

const listing = (subjects: Thought[]): string =>
  subjects.map((each) => `${each.id}: ${described(each)}`).join("\n\n");
const idOf = ({ id }: Thought): string => id;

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
        eachOf(subjects.map(idOf), z.object({ notes: Prose, promise: Mark })),
        (answer) =>
          Object.entries(answer).map(([nodeId, { notes, promise }]) => ({
            action: "evaluate",
            nodeId,
            parameters: { score: fractionOf(promise), notes },
          })),
      ),
  };
}

function synthesise(pdr: Pdr, ranked: Thought[]): Need {
  return {
    action: "merge",
    nodeId: QUESTION,
    suggestion: `merge ${QUESTION}: write the synthesis, with decisions on ${idsOf(ranked).join(", ")}`,
    how: "decisions: [{ subjectId, decision, rationale }]",
    request() {
      const findings = ranked.map(
        (each) =>
          `${each.id}: ${each.content}\nValue ${scoreOf(each)}, confidence ${confidenceOf(each)}\n${findingOf(pdr, each.id)?.content ?? "It was not looked into."}${doubtsOf(each)}`,
      );
      const others = subjectsOf(pdr).filter(({ id }) => !ranked.some((each) => each.id === id));
      const material = { findings: findings.join("\n\n"), other_subjects: listing(others) };
      const fields = {
        synthesis: Prose,
        decisions: z.object(eachOf(ranked.map(idOf), z.object({ decision: Prose, rationale: Prose }))),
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
