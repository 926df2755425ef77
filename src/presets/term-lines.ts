import { type Block, plain } from "./markdown";
import type { Term } from "./terms";

const ALSO = String.raw`(?:also(?: known as| called)?|a\.?k\.?a\.?|alias(?:es)?|synonyms?)`;
const ALIASES_IN_BRACKETS = new RegExp(String.raw` ?\(${ALSO}:? ([^()]*)\)`, "gi");
const ALIASES_AFTER_TERM = /,? a\.?k\.?a\.?:? (.*)/gi;
const ALIAS_LINE = new RegExp(`^${ALSO}:(.*)`, "gi");
const ALIAS_SENTENCE = /(?<=^|[.;] )(?:also (?:known as|called):?|a\.?k\.?a\.?:?|(?:alias(?:es)?|synonyms?):) ([^.]*)(?:\.|$)/gi;

/** Labels for the parts of an entry, which are not terms themselves. */
const PART = new RegExp(`^(${ALSO}|definition|meaning|avoid|not|examples?|notes?|see( also)?|related|source|usage|last updated)$`, "i");

const BOLD = /^(?<term>(\*\*|__)[^*]{1,80}?\2(?: *[*_]?\([^()]*\)[*_]?|,? a\.?k\.?a[^:—–]{1,80}?)?) *(?:[:—–]|--? |$)(?<rest>.*)/;
const BOLD_WITH_COLON = /^(\*\*|__)(?<term>[^*]{1,80}?)[:.]\1(?<rest>.*)/;
const PLAIN =
  /^(?!(?:an?|the|this|these|it|we|in|for|see) )(?<term>(?:[^\s:,(]+ ){0,3}?[^\s:,(]+(?: \([^()]*\)|,? a\.?k\.?a[^:—–]{1,80}?)?)(?:: | ?— ?| (?:–|--?) )(?<rest>.+)/i;

/** The terms that a paragraph or a list item defines. Lines that begin no entry belong to the one before. */
export function definitionsIn({ kind, text }: Block, inSheet: boolean): Term[] {
  if (kind === "other") return [];
  const lines = text.split("\n").map((line) => line.trim().replace(/^[-+*] +/, ""));
  // In wrapped prose, any line may happen to have a colon near its start.
  const [first = ""] = lines;
  const forms = inSheet ? [BOLD_WITH_COLON, BOLD, ...(PLAIN.test(first) && !/^(\*\*|__)/.test(first) ? [PLAIN] : [])] : [];
  const entries: { term: string; lines: string[] }[] = [];
  for (const [at, line] of lines.entries()) {
    const { term, rest = "" } = lines[at + 1]?.startsWith(": ") && !line.startsWith(": ")
      ? { term: line }
      : (forms.map((form) => form.exec(line)?.groups).find(Boolean) ?? {});
    if (term && !PART.test(plain(term))) entries.push({ term, lines: [rest] });
    else entries.at(-1)?.lines.push(line.replace(/^: +/, ""));
  }
  return entries.flatMap(({ term, lines }) => termOf(term, lines));
}

/** From the Markdown of a term and of the lines that define it, either of which may name aliases. */
export function termOf(written: string, lines: string[]): Term[] {
  const aliases: string[] = [];
  const take = (_: string, list: string): string => {
    aliases.push(...list.split(/[,;]| (?:or|and|\/) /).map((alias) => alias.replace(/^[\s"“']+|[\s"”'.]+$/g, "")));
    return "";
  };
  const term = plain(written)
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
