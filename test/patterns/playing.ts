import * as z from "zod";
import { patternNamed } from "../../src/patterns/registry";
import { Session } from "../../src/patterns/session";

/** A session that has been asked a question, with a clock that only the test moves. */
export function begin(name, settings = {}, question = "The question") {
  const session = new Session(patternNamed(name), settings);
  const clock = { ms: 0 };
  const make = (move) => session.move(move, new Date(clock.ms).toISOString());
  const act = (action, content?, parameters = {}, nodeId?) => make({ action, content, nodeId, parameters });
  act("create", question);
  return {
    session,
    clock,
    make,
    act,
    thought: (id) => session.structure.get(id),
    section: (title) => session.digest().sections.find((each) => each.title === title)?.lines ?? [],
    /** Meets every need, a batch at a time, as a driver does. Gives the batches. */
    drive(answer = (request) => filled(request.schema, 1)) {
      const batches = [];
      for (let needs = session.next(); needs.length > 0; needs = session.next()) {
        if (batches.push(needs) > 200) throw new Error("The pattern does not end.");
        const answers = needs.map((need) => {
          const request = need.request();
          return request.moves(request.schema.parse(answer(request, need)));
        });
        for (const move of JSON.parse(JSON.stringify(answers.flat()))) make(move);
      }
      return batches;
    },
  };
}

let written = 0;

/** An answer with the fewest items and the first choices (0), the most and the last (1), or what a function draws. */
export function filled(schema, lean) {
  const pick = (count) =>
    Math.min(count - 1, Math.floor((typeof lean === "function" ? lean() : lean) * count));
  const fill = ({ type, enum: choices, properties = {}, items, minItems = 0, maxItems }) => {
    if (choices) return choices[pick(choices.length)];
    if (type === "string") return `Thought number ${++written}`;
    if (type === "boolean") return pick(2) === 1;
    if (type === "array")
      return Array.from({ length: minItems + pick(maxItems - minItems + 1) }, () => fill(items));
    return Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, fill(each)]));
  };
  return fill(z.toJSONSchema(schema));
}
