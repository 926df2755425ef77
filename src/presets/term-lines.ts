import { type Block, plain } from "./markdown";
import type { Term } from "./terms";

const ALSO = String.raw`(?:also(?: known as| called)?|a\.?k\.?a\.?|alias(?:es)?|synonyms?)`;
const ALIASES_IN_BRACKETS = new RegExp(String.raw` ?\(${ALSO}:? ([^()]*)\)`, "gi");
const ALIASES_AFTER_TERM = /,? a\.?k\.?a\.?:? (.*)/gi;
const ALIAS_LINE = new RegExp(`^${ALSO}:(.*)`, "gi");
const ALIAS_SENTENCE =
  /(?<=^|[.;] )(?:also (?:known as|called):?|a\.?k\.?a\.?:?|(?:alias(?:es)?|synonyms?):) ([^.]*)(?:\.|$)/gi;

/** Labels for the parts of an entry, which are not terms themselves. */
const PART = new RegExp(
  `^(${ALSO}|definition|meaning|avoid|not|examples?|notes?|see( also)?|related|source|usage|last updated)$`,
  "i",
);

const BOLD =
  /^(?<term>(\*\*|__)[^*]{1,80}?\2(?: *[*_]?\([^()]*\)[*_]?|,? a\.?k\.?a[^:—–]{1,80}?)?) *(?:[:—–]|--? |$)(?<rest>.*)/;
const BOLD_WITH_COLON = /^(\*\*|__)(?<term>[^*]{1,80}?)[:.]\1(?<rest>.*)/;
const PLAIN =
  /^(?!(?:an?|the|this|these|it|we|in|for|see) )(?<term>(?:[^\s:,(]+ ){0,3}?[^\s:,(]+(?: \([^()]*\)|,? a\.?k\.?a[^:—–]{1,80}?)?)(?:: | ?— ?| (?:–|--?) )(?<rest>.+)/i;

/** The terms that paragraphs and list items define. */
export function definitionsIn(blocks: Block[], inSheet: boolean): Term[] {
  const lines = blocks
    .filter(({ kind }) => kind === "paragraph" || kind === "item")
    .flatMap(({ text }) =>
      text.split("\n").map((line, at) => ({ text: line.trim().replace(/^[-+*] +/, ""), opens: at === 0 })),
    );
  const entries: { term: string; lines: string[] }[] = [];
  let current: string[] = [];
  let allPlain = false;
  for (const [at, { text, opens }] of lines.entries()) {
    // In wrapped prose, any line may happen to have a colon near its start.
    if (opens) allPlain = PLAIN.test(text) && !/^(\*\*|__)/.test(text);
    const forms = inSheet ? [BOLD_WITH_COLON, BOLD, ...(allPlain ? [PLAIN] : [])] : [];
    const listed = lines[at + 1]?.text.startsWith(": ") && !text.startsWith(": ");
    const { term, rest = "" } = listed
      ? { term: text }
      : (forms.map((form) => form.exec(text)?.groups).find(Boolean) ?? {});
    if (term && !PART.test(plain(term))) {
      current = [rest];
      entries.push({ term, lines: current });
      continue;
    }
    // A new paragraph goes on with an entry only if it is a part of one, or if that has no definition yet.
    if (opens && !term && !text.startsWith(": ") && current.some((line) => line.trim())) current = [];
    current.push(text.replace(/^: +/, ""));
  }
  return entries.flatMap(({ term, lines }) => termOf(plain(term), lines));
}

/** From a term and the lines of Markdown that define it, either of which may name aliases. */
export function termOf(written: string, lines: string[]): Term[] {
  const aliases: string[] = [];
  const take = (_: string, list: string): string => {
    aliases.push(
      ...list.split(/[,;]| (?:or|and|\/) /).map((alias) => alias.replace(/^[\s"“']+|[\s"”'.]+$/g, "")),
    );
    return "";
  };
  const term = written
    .replace(ALIASES_IN_BRACKETS, take)
    .replace(/ \((\p{Lu}{2,})\)$/u, take)
    .replace(ALIASES_AFTER_TERM, take)
    .replace(/^\d+[.)] |:$/g, "");
  const definition = lines
    .map((line) => plain(line).replace(ALIAS_LINE, take))
    .filter(Boolean)
    .join(" ")
    .replace(ALIASES_IN_BRACKETS, take)
    .replace(ALIAS_SENTENCE, take)
    .replace(/^(definition|meaning): /i, "")
    .trim();
  const named = aliases.filter((alias) => !/^(none|n\/a|\p{Pd}*)$/iu.test(alias));
  return term && definition ? [{ term, aliases: [...new Set(named)], definition }] : [];
}
