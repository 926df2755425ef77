import MarkdownIt, { type Token } from "markdown-it";
import { spansOf } from "../places";
import { fenced, link, type Page } from "./text";

/** A fenced block, at any depth of list, up to its closing fence. */
const FENCE = /^[ \t]*(?<bar>`{3,}(?=[^`\n]*$)|~{3,})[^]*?^[ \t]*\k<bar>[`~]*[ \t]*$/;
const CODE_SPAN = /(?<![`\\])(?<ticks>`+)(?!`)(?<code>[^\n]+?)(?<!`)\k<ticks>(?!`)/;
const WEB_LINK = /(?<!!)\[[^[\]\n]*\]\(https?:[^\s()]*\)|<https?:[^\s<>]*>/;
const KEPT = new RegExp([FENCE, CODE_SPAN, WEB_LINK].map(({ source }) => source).join("|"), "gm");
/** What opens raw HTML or an image, and what would give a link a target that is no file. An escape is passed over. */
const LIVE = /\\[^]|(<(?=[a-z/!?])|!(?=\[|$)|\](?=\((?![\w./#-]+\))|:))/gi;

const preview = new MarkdownIt({ html: true });

/**
 * A model's Markdown document, with its structure kept and each `file:line` made a link.
 * What a preview would fetch or run (raw HTML, images, links to anything but the web or a file) becomes text.
 */
export function document(page: Page, text: string): string {
  const source = text.replace(/\r\n?/g, "\n").trim();
  let done = 0;
  let result = "";
  for (const { 0: kept, index, groups } of source.matchAll(KEPT)) {
    const [only, ...more] = spansOf(page.state, groups?.code ?? "");
    result += between(page, source.slice(done, index));
    result += only?.place && more.length === 0 ? link(page, only.place, only.text) : kept;
    done = index + kept.length;
  }
  result += between(page, source.slice(done));
  // Patterns can be led to take for code what a parser does not, so the parser has the last word.
  return preview.parse(result, {}).some(isLive) ? fenced(source, "markdown") : result;
}

function between(page: Page, prose: string): string {
  const defused = (text: string): string =>
    text.replace(LIVE, (all, live?: string) => (live ? `\\${live}` : all));
  return spansOf(page.state, prose)
    .map(({ place, text }) => (place ? link(page, place, text) : defused(text)))
    .join("");
}

function isLive(token: Token): boolean {
  const foreign = /^(?!https?:|mailto:)[\w+.-]+:/i.test(String(token.attrGet("href") ?? ""));
  return foreign || /^(html_|image)/.test(token.type) || (token.children?.some(isLive) ?? false);
}
