import { type Block, blocksOf, plain } from "./markdown";

/** One task of a plan. */
export interface PlanTask {
  title: string;
  /** All that the plan says of it, as Markdown. */
  text: string;
}

const NUMBERED = /^((step|task|phase|part|stage)\s*)?\d+(\.\d+)*\b/i;
const TASK_LIST = /^((implementation )?(tasks|steps|plan)|to ?dos?|checklist|work)$/;
const ASIDE =
  /^((executive )?summary|overview|introduction|background|context|goals?|non goals|(out of )?scope|constraints|requirements|assumptions|risks|open questions|acceptance criteria|(table of )?contents|references|notes)$/;
const TICKED = /^\s*([-+*]|\d+[.)])\s+\[x\]/i;

/** The tasks of a Markdown list or of its headings, in order. Items that are ticked off are done, and are left out. */
export function parsePlan(source: string): PlanTask[] {
  const blocks = blocksOf(source);
  const headings = blocks.filter(({ level }) => level > 0);
  const under = (heading: Block): Block[] => {
    const rest = blocks.slice(blocks.indexOf(heading) + 1);
    const end = rest.findIndex(({ level }) => level > 0 && level <= heading.level);
    return end < 0 ? rest : rest.slice(0, end);
  };
  const sections = (some: Block[]): PlanTask[] => {
    const top = Math.min(...some.map(({ level }) => level));
    return some
      .filter(({ level }) => level === top)
      .map((heading) =>
        taskOf(
          [
            heading.text,
            under(heading)
              .map((block) => block.source)
              .join(""),
          ].join("\n\n"),
        ),
      );
  };

  // A heading that stands over all the others is the plan's own title.
  const [first, ...others] = headings;
  const title = others.every(({ level }) => level > (first?.level ?? 0)) ? first : undefined;
  const named = headings.findLast((heading) => heading !== title && TASK_LIST.test(nameOf(heading)));
  const asides = new Set(
    headings
      .filter((each) => each !== title && ASIDE.test(nameOf(each)))
      .flatMap((each) => [each, ...under(each)]),
  );
  const body = (named ? under(named) : blocks).filter((block) => block !== title && !asides.has(block));
  const parts = body.filter(({ level }) => level > 0);
  const numbered = parts.filter(({ text }) => NUMBERED.test(plain(text)));
  if (numbered.length > 0) return sections(numbered);

  const items = body.filter(({ kind }) => kind === "item");
  const isChecklist = items.length > 0 && items.every((item) => /^\s*\S+\s+\[[ x]\]/i.test(item.source));
  if (parts.length > 0 && !isChecklist && (parts.length > 1 || items.length === 0)) return sections(parts);
  const ordered = items.filter((item) => /^\s*\d/.test(item.source));
  // Code that stands below an item without being indented still belongs to it.
  const withCode = (item: Block): string => {
    const rest = body.slice(body.indexOf(item) + 1);
    const end = rest.findIndex(({ kind }) => kind !== "other" && (kind !== "item" || ordered.length === 0));
    const next = rest.findIndex((block) => ordered.includes(block));
    const stop = Math.min(...[end, next].map((at) => (at < 0 ? rest.length : at)));
    return [item.text, ...rest.slice(0, stop).map((block) => block.source.trimEnd())].join("\n\n");
  };
  return (ordered.length > 0 ? ordered : items)
    .filter((item) => !TICKED.test(item.source) && item.text !== "")
    .map((item) => taskOf(withCode(item)));
}

function taskOf(text: string): PlanTask {
  const title = plain(text.split("\n")[0] ?? "");
  return { title: title.replace(/^((step|task) )?\d+[.:)] +/i, ""), text: text.trim() };
}

function nameOf({ text }: Block): string {
  return plain(text)
    .toLowerCase()
    .replace(/\P{L}+/gu, " ")
    .trim();
}
