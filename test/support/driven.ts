import * as z from "zod";
import { chance } from "../../bench/simulator/random";
import { patternNamed, Session } from "../../src/engine/patterns";

export const AT = "2026-03-14T09:00:00.000Z";

/** A session that has its question, n1, and a short way to make each further move. */
export function begin(pattern, settings = {}, question = "How should we do it?") {
  const session = new Session(patternNamed(pattern), settings);
  const make = (action, nodeId?, content?, parameters = {}, at = AT) =>
    session.move({ action, nodeId, content, parameters }, at);
  make("create", undefined, question);
  return {
    session,
    make,
    node: (id) => session.structure.get(id),
    /** Adds a scored child, and gives its id. */
    step: (parent, content, evaluationScore?, more = {}) =>
      make("continue", parent, content, { evaluationScore, ...more }).current,
    suggestions: () => session.next().map(({ suggestion }) => suggestion),
    having: (status) =>
      [...session.structure.thoughts.values()]
        .filter((each) => each.status === status)
        .map(({ content }) => content),
  };
}

/** Meets needs as a driver does: a whole batch is asked before any of its moves is made. Gives the requests. */
export function drive(session, answer, most = 1000) {
  const asked = [];
  for (let needs = session.next(); needs.length > 0 && asked.length < most; needs = session.next()) {
    const requests = needs.map((need) => need.request());
    const answers = requests.map((request, index) =>
      request.schema.parse(answer(request, asked.length + index)),
    );
    asked.push(...requests);
    for (const move of requests.flatMap((request, index) => request.moves(answers[index])))
      session.move(move, AT);
  }
  return asked;
}

/** Any answer that the schema allows. Texts repeat now and then, and a "yes" is rare with some seeds, so runs go far. */
export function atRandom(seed) {
  let draws = 0;
  const random = () => chance(seed, draws++);
  const below = (count) => Math.floor(random() * count);
  const yes = [0, 0.1, 0.5][below(3)];
  const words = [3, 1000][below(2)];
  const fill = (schema) => {
    if (schema.enum) return schema.enum[below(schema.enum.length)];
    if ("const" in schema) return schema.const;
    if (schema.type === "boolean") return random() < yes;
    if (schema.type === "string") return `thought ${below(words)}`;
    if (schema.type === "object")
      return Object.fromEntries(Object.entries(schema.properties).map(([key, each]) => [key, fill(each)]));
    const { minItems = 0, maxItems } = schema;
    if (maxItems === undefined) throw new Error(`A driver cannot ask for ${JSON.stringify(schema)}.`);
    return Array.from({ length: minItems + below(maxItems - minItems + 1) }, () => fill(schema.items));
  };
  return (request) => fill(z.toJSONSchema(request.schema));
}

/** Answers a search from a table: `children` of the path's last step ("" at first), and a `mark` for each candidate. */
export function scripted({ children, mark, answers = (step) => step.endsWith("!") }) {
  return ({ role, material, schema }) => {
    if (role === "valuer") {
      const candidates = Object.entries(material).filter(([tag]) => tag.startsWith("candidate_"));
      const verdict = (step) => ({
        reason: "checked",
        answers: answers(step),
        marks: { overall: mark(step) },
      });
      return Object.fromEntries(candidates.map(([tag, step]) => [tag, verdict(step)]));
    }
    const last = lastStep(material.path);
    return "answer" in schema.shape ? { answer: `concluded from ${last}` } : { alternatives: children(last) };
  };
}

export const lastStep = (path) => /(?:^|\n)\d+\. (.*)$/.exec(path)?.[1] ?? "";
