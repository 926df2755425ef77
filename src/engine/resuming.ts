import { metaOf, optionName } from "../methods/options";
import { methodNamed } from "../methods/table";
import type { Options, Question } from "../run/events";
import { InputError } from "../run/run";
import type { RunState } from "../run/state";

/** What a run is given to go on with. */
export interface Changes {
  options: Options;
  answer?: string;
}

/** The options and the answer with which a run goes on. Throws an `InputError` if it cannot take them. */
export function checkResume(
  { header, request, end }: RunState,
  { options, answer = "" }: Changes,
): { options: Options; answer?: { key: string; text: string } } {
  if (header.recorded) throw new InputError("This is a recorded example, which cannot be resumed.");
  if (header.imported)
    throw new InputError("This run was read from its reports. Without a journal, it cannot be resumed.");
  const declared = methodNamed(request.method).options;
  for (const key of Object.keys(options)) {
    const given = metaOf(declared, key)?.given;
    if (!given || given === "at_start" || (given === "on_offer" && end?.offer?.option !== key))
      throw new InputError(`The option "${optionName(key)}" cannot be given to this run.`);
  }
  const lasting = Object.entries(request.options).filter(
    ([key]) => metaOf(declared, key)?.given !== "on_offer",
  );
  const question = end?.question;
  if (!question && answer) throw new InputError("This run has asked no question.");
  return {
    options: { ...Object.fromEntries(lasting), ...options },
    answer: question && { key: question.key, text: answerTo(question, answer) },
  };
}

/** An answer stays in the journal for good, so one that cannot be used is turned away here. */
function answerTo({ text, choice }: Question, answer: string): string {
  if (!choice) {
    if (!answer.trim()) throw new InputError(`The run needs an answer to go on: ${text}`);
    return answer;
  }
  const { from, suggested } = choice;
  if (/^\s*(y|yes|ok|okay|go|go on|keep)?[\s.!]*$/i.test(answer)) return suggested.join(" ");
  const named = new Set(
    answer
      .toUpperCase()
      .split(/(?:[\s,;]|\bAND\b)+/)
      .filter(Boolean),
  );
  const unknown = [...named].find((id) => !from.includes(id));
  if (unknown === undefined && named.size === suggested.length) return [...named].join(" ");
  const fault = unknown === undefined ? "" : `There is no ${unknown}. `;
  throw new InputError(`${fault}Name ${suggested.length} different ones, such as "${suggested.join(" ")}".`);
}
