import type { Options } from "../../run/events";
import type { CommandName } from "../table";

/** A command, and why it was chosen. */
export interface Way {
  command: CommandName;
  options: Options;
  why: string;
}

/** After one of these, "score" or "debate" names a thing, and asks for nothing. */
const AS_A_VERB = String.raw`(?<!\b(?:a|an|the|this|that|my|our|its|their|each|high|low|total) )`;

const PHRASES: [CommandName, RegExp][] = [
  [
    "compete",
    /\b(best[ -]of[ -](\d+|n|two|three|four|five|six|seven|eight)|best of|several solutions|pick the best approach)\b/i,
  ],
  [
    "explore",
    new RegExp(
      String.raw`${AS_A_VERB}\bexplore\b|\b(deep[ -]dive|compare (the |our )?options|ideate,? (and )?then narrow)\b`,
      "i",
    ),
  ],
  ["execute", /\b(implement|delegate|run (it |this )?in the background)\b/i],
  ["judge", new RegExp(String.raw`${AS_A_VERB}\b(score|debate)\b`, "i")],
];
const COUNTS = ["two", "three", "four", "five", "six", "seven", "eight"];
const AGENTS = /\b(supervisor|swarm|hierarch(y|ies|ical))\b/i;
const QUESTION = /^\s*(how|what|which|why|where|when|should|is|are|does|do)\b/i;

/** The way that a request names in so many words, if it does. Of several phrases, the first decides. */
export function wayByPhrase(text: string, files: number): Way | undefined {
  const phrases = files > 1 ? [...PHRASES, ["judge", /\bcompare\b/i] as const] : PHRASES;
  const said = phrases
    .flatMap(([command, phrase]) => {
      const match = phrase.exec(text);
      // "How should we implement this?" asks for an answer, and not for the work.
      return match && !(command === "execute" && QUESTION.test(text)) ? { command, match } : [];
    })
    .sort((a, b) => a.match.index - b.match.index);
  const first = said.find(({ command }) => command === "compete") ?? said[0];

  if (first?.match.index !== 0 && AGENTS.test(text) && /agents?\b/i.test(text))
    return {
      command: "design",
      options: {},
      why: "It asks how to arrange agents, which is a question of design.",
    };
  if (!first) return undefined;
  const { command, match } = first;
  return { command, options: optionsOf(command, text, match, files), why: `It says "${match[0]}".` };
}

function optionsOf(
  command: CommandName,
  text: string,
  [, , count = ""]: RegExpExecArray,
  files: number,
): Options {
  if (command === "judge")
    return {
      ...(/\bdebate\b/i.test(text) && { debate: true }),
      ...(files > 1 && /\bcompare\b/i.test(text) && { compare: true }),
    };
  const candidates = COUNTS.includes(count.toLowerCase())
    ? COUNTS.indexOf(count.toLowerCase()) + 2
    : Number(count);
  return command === "compete" && candidates > 0 ? { candidates } : {};
}
