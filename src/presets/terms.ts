import { type Block, blocksOf, plain } from "./markdown";
import { definitionsIn, termOf } from "./term-lines";

export interface Term {
  term: string;
  aliases: string[];
  definition: string;
}

const SURE_TITLE = /\b(glossary|terminology|vocabulary|ubiquitous language)\b/;
/** These words also head licences and notes on compilers, so they count only in plain company. */
const BARE_TITLE =
  /^(appendix \w+ )?((the|our|key|core|common|shared|domain|project|business|technical|defined|list of|\w+ and) )*(terms|definitions?|language)( of terms| used| we use| and (?!conditions|tool|framework|style|privacy)\w+)?$/;
/** Parts of a sheet that define nothing. */
const ASIDE =
  /^(introduction|overview|about|purpose|(table of )?contents|see also|references|notes|relationships|example\w*( dialogue)?|flagged ambiguities|how to .*|contributing)$/i;

const TERM_COLUMN = /^(terms?|words?|concepts?|acronyms?|abbreviations?)$/i;
const DEFINITION_COLUMN = /defin|meaning|means|stands for|description/i;
const ALIAS_COLUMN = /alias|synonym|^also|aka|a\.k\.a/i;

/** Whether a heading, or a file's name without its extension, announces a term sheet. */
export function namesSheet(title: string): boolean {
  const words = title.toLowerCase().replace("&", "and").replace(/\P{L}+/gu, " ").trim();
  return SURE_TITLE.test(words) || BARE_TITLE.test(words);
}

/** Equal for two ways to write one term: in another case, run together, as code, or in the plural. */
export function termKey(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/(?<=\p{Lu}{2})s\b/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}+#]/gu, "")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=[sxz]|[cs]h)e$/, "")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/ie$/, "y");
}

/**
 * The terms that a file defines. A table of terms and a definition list count anywhere. Bold labels, bullets and
 * headings are in every README, so they count only in a sheet, or under a heading that announces one.
 */
export function parseTerms(text: string, { isSheet = false } = {}): Term[] {
  const parts: { heading?: Block; blocks: Block[] }[] = [{ blocks: [] }];
  for (const block of blocksOf(text.replace(/\n\s*?\n(?=: )/g, "\n"))) {
    if (block.kind === "heading") parts.push({ heading: block, blocks: [] });
    else parts.at(-1)?.blocks.push(block);
  }
  const hasTitle = parts.filter(({ heading }) => heading?.level === 1).length === 1;
  let sheetLevel = isSheet ? 0 : Infinity;
  return parts.flatMap(({ heading, blocks }, at) => {
    const { level = 0, text = "" } = heading ?? {};
    const title = plain(text);
    const announces = namesSheet(title);
    if (heading && level <= sheetLevel) sheetLevel = announces ? level : Infinity;
    const inSheet = sheetLevel < Infinity && !ASIDE.test(title);
    const terms = blocks.flatMap((block) => (block.kind === "row" ? rowTerm(block, inSheet) : definitionsIn(block, inSheet)));

    const [first] = blocks;
    const isTerm =
      inSheet &&
      title.length > 1 &&
      !announces &&
      !(level === 1 && hasTitle) &&
      first?.kind === "paragraph" &&
      definitionsIn(first, true).length === 0;
    // A heading over several terms, or over other headings with them, is a category.
    const isCategory = terms.length > 1 || ((parts[at + 1]?.heading?.level ?? 0) > level && !ASIDE.test(parts[at + 1]?.heading?.text ?? ""));
    if (!isTerm || isCategory) return terms;
    const lines = blocks.filter(({ kind }) => kind !== "other").flatMap((block) => block.text.split("\n"));
    return termOf(text, lines);
  });
}

function rowTerm({ cells }: Block, inSheet: boolean): Term[] {
  const under = (pattern: RegExp): string | undefined => cells.find(({ column }) => pattern.test(plain(column)))?.text;
  const others = inSheet ? cells.filter(({ column }) => !ALIAS_COLUMN.test(column)) : [];
  const term = under(TERM_COLUMN) ?? others[0]?.text;
  const definition = under(DEFINITION_COLUMN) ?? others[1]?.text;
  if (!term || !definition) return [];
  return termOf(term, [definition, `Aliases: ${under(ALIAS_COLUMN) ?? ""}`]);
}
