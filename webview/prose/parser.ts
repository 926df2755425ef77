import markdownIt, { type StateInline } from "markdown-it";

const RULES = ["backticks", "emphasis", "fence", "heading", "list", "newline", "table"];

/** Text about code is full of marks that are not emphasis: `__proto__`, `a*b*c`, a glob, a C comment. */
const NOT_EMPHASIS = /_+|(?<=[\w)\]])\*+(?=[\w([])|(?<=\/)\*+|\*+(?=\/)/y;

function notEmphasis(state: StateInline, silent: boolean): boolean {
  NOT_EMPHASIS.lastIndex = state.pos;
  const [marks] = NOT_EMPHASIS.exec(state.src) ?? [];
  if (marks === undefined) return false;
  if (!silent) state.pending += marks;
  state.pos += marks.length;
  return true;
}

/** Model text is untrusted, so a parser starts with no rules. HTML, links and images always stay as typed. */
function parserWith(rules: string[]): ReturnType<typeof markdownIt> {
  const parser = markdownIt("zero").enable(rules);
  parser.inline.ruler.before("emphasis", "not_emphasis", notEmphasis);
  return parser;
}

/** For remarks, in which backslashes, `&lt;` and a leading `>` are more often code than Markdown. */
export const parser = parserWith(RULES);

/** For text that was written as a Markdown file. */
export const documentParser = parserWith([...RULES, "blockquote", "hr"]);
