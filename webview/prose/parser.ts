import markdownIt, { type StateInline } from "markdown-it";

/**
 * Model text is untrusted, so the parser starts with no rules and gets only these. HTML, links and
 * images are never parsed, and so stay as typed; so do backslashes, `&lt;` and a leading `>`.
 */
export const parser = markdownIt("zero").enable([
  "backticks",
  "emphasis",
  "fence",
  "heading",
  "list",
  "newline",
  "table",
]);

/** Text about code is full of marks that are not emphasis: `__proto__`, `a*b*c`, a glob, a C comment. */
const NOT_EMPHASIS = /_+|(?<=[\w)\]])\*+(?=[\w([])|(?<=\/)\*+|\*+(?=\/)/y;

parser.inline.ruler.before("emphasis", "not_emphasis", (state: StateInline, silent: boolean): boolean => {
  NOT_EMPHASIS.lastIndex = state.pos;
  const [marks] = NOT_EMPHASIS.exec(state.src) ?? [];
  if (marks === undefined) return false;
  if (!silent) state.pending += marks;
  state.pos += marks.length;
  return true;
});
