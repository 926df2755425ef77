import { type Block, blocksOf, plain } from "./markdown";
import { definitionsIn, termOf } from "./term-lines";

export interface Term {
  term: string;
  aliases: string[];
  definition: string;
}

/** A heading, and what stands between it and the next. */
interface Part {
  title: string;
  level: number;
  blocks: Block[];
}

const MATTER_TITLE = /^\s*---\r?\n(?:\w.*\r?\n)*?title:(.*)/;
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
  const words = title
    .toLowerCase()
    .replace("&", "and")
    .replace(/\P{L}+/gu, " ")
    .trim();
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
  const parts: Part[] = [{ title: "", level: 0, blocks: [] }];
  for (const block of blocksOf(text)) {
    if (block.kind === "heading") parts.push({ title: plain(block.text), level: block.level, blocks: [] });
    else parts.at(-1)?.blocks.push(block);
  }
  const termsFrom = parts.filter(({ level }) => level === 1).length === 1 ? 2 : 1;
  let sheetLevel = isSheet || namesSheet(MATTER_TITLE.exec(text)?.[1] ?? "") ? 0 : Infinity;
  return parts.flatMap((part, at) => {
    const { title, level, blocks } = part;
    if (level > 0 && level <= sheetLevel) sheetLevel = namesSheet(title) ? level : Infinity;
    const inSheet = sheetLevel < Infinity && !ASIDE.test(title);
    const terms = [...blocks.flatMap((block) => rowTerm(block, inSheet)), ...definitionsIn(blocks, inSheet)];
    // A heading over several terms is a category.
    if (!inSheet || level < termsFrom || terms.length > 1 || !headsTerm(part, parts[at + 1])) return terms;
    const prose = blocks.filter(({ kind }) => kind === "paragraph" || kind === "item");
    return termOf(
      title,
      prose.flatMap((block) => block.text.split("\n")),
    );
  });
}

function headsTerm({ title, level, blocks: [first] }: Part, next?: Part): boolean {
  const headsOthers = next && next.level > level && !ASIDE.test(next.title);
  if (headsOthers || /^[A-Z]$/.test(title) || namesSheet(title)) return false;
  return first?.kind === "paragraph" && definitionsIn([first], true).length === 0;
}

function rowTerm({ cells }: Block, inSheet: boolean): Term[] {
  const under = (pattern: RegExp): string | undefined =>
    cells.find(({ column }) => pattern.test(plain(column)))?.text;
  const others = inSheet ? cells.filter(({ column }) => !ALIAS_COLUMN.test(column)) : [];
  const term = under(TERM_COLUMN) ?? others[0]?.text;
  const definition = under(DEFINITION_COLUMN) ?? others[1]?.text;
  if (!term || !definition) return [];
  return termOf(plain(term), [definition, `Aliases: ${under(ALIAS_COLUMN) ?? ""}`]);
}
