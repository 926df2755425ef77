import { type Block, blocksOf, nameOf, plain } from "./markdown";

/** One task of a plan. */
export interface PlanTask {
  title: string;
  /** All that the plan says of it, as Markdown. */
  text: string;
}

const STEP = /^(step|task|phase|part|stage) *\d/i;
const NUMBERED = /^\d+([.:)]|(\.\d+)+) /;
const BOLD_STEP = /^\*\*((?:step|task|phase|part|stage) *\d[^*\r\n]*)\*\*/gim;
const TASK_LIST = /^((implementation|proposed) )?(tasks|steps|plan|changes|to ?dos?|work)$/;
/** Headings over what a plan says besides its tasks. */
const ASIDE =
  /^(((executive )?summary|overview|introduction|background|context|why|motivation|(non )?goals?|(out of )?scope|constraints|requirements|assumptions|risks|open questions|(acceptance|success) criteria|verification|rollback( plan)?|(table of )?contents|references|notes)( and .*)?|(alternatives|future|won t|files) .*|alternatives|files)$/;
const OPEN_BOX = /^\s*([-+*]|\d+[.)])\s+\[ \]/m;
const TICKED_BOX = /^\s*([-+*]|\d+[.)])\s+\[x\]/im;

/** The tasks of a Markdown list or of its headings, in order. Those that are ticked off are done, and are left out. */
export function parsePlan(source: string): PlanTask[] {
  const blocks = blocksOf(source.replace(BOLD_STEP, "###### $1\n"));
  const headings = blocks.filter(({ level }) => level > 0);
  // A heading that stands over all the others is the plan's own title.
  const [first, ...others] = headings;
  const title = others.every(({ level }) => level > (first?.level ?? 0)) ? first : undefined;
  const within = (name: RegExp): Block[] =>
    headings
      .filter((heading) => heading !== title && name.test(nameOf(heading)))
      .flatMap((heading) => [heading, ...under(blocks, heading)]);

  const asides = new Set([title, ...within(ASIDE)]);
  const steps = headings.filter((each) => !asides.has(each) && STEP.test(plain(each.text)));
  if (steps.length > 0) return sections(blocks, steps);

  const named = new Set(within(TASK_LIST));
  const body = (named.size > 0 ? [...named] : blocks).filter(
    (block) => !asides.has(block) && !(block.level > 0 && TASK_LIST.test(nameOf(block))),
  );
  const parts = body.filter(({ level }) => level > 0);
  const numbered = parts.filter(({ text }) => NUMBERED.test(plain(text)));
  if (numbered.length > 0) return sections(blocks, numbered);

  const items = body.filter(({ kind }) => kind === "item");
  const isChecklist =
    items.length > 0 && items.every((item) => OPEN_BOX.test(item.source) || TICKED_BOX.test(item.source));
  return !isChecklist && parts.length > Number(items.length > 0)
    ? sections(blocks, parts)
    : listed(body, items);
}

function under(blocks: Block[], heading: Block): Block[] {
  const rest = blocks.slice(blocks.indexOf(heading) + 1);
  const end = rest.findIndex(({ level }) => level > 0 && level <= heading.level);
  return end < 0 ? rest : rest.slice(0, end);
}

/** The highest of these headings, each with all that stands under it. */
function sections(blocks: Block[], headings: Block[]): PlanTask[] {
  const top = Math.min(...headings.map(({ level }) => level));
  return headings
    .filter(({ level }) => level === top)
    .flatMap((heading) => taskOf(heading, under(blocks, heading)));
}

/** Code or bullets that stand below a numbered item without being indented still belong to it. */
function listed(body: Block[], items: Block[]): PlanTask[] {
  const ordered = items.filter((item) => /^\s*\d/.test(item.source));
  const heads = ordered.length > 0 ? ordered : items;
  return heads.flatMap((item) => {
    const rest = body.slice(body.indexOf(item) + 1);
    const end = rest.findIndex((block) => heads.includes(block) || !["other", "item"].includes(block.kind));
    return taskOf(item, end < 0 ? rest : rest.slice(0, end));
  });
}

function taskOf(head: Block, rest: Block[]): PlanTask[] {
  const more = rest.map((block) => block.source).join("");
  const isDone = TICKED_BOX.test(head.source + more) && !OPEN_BOX.test(head.source + more);
  if (isDone || head.text === "") return [];
  const title = plain(head.text.split("\n")[0] ?? "").replace(/^((step|task|phase) )?\d+[.:)] +/i, "");
  return [{ title, text: `${head.text}\n\n${more}`.trim() }];
}
