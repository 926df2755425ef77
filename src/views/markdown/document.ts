import { spansOf } from "../places";
import { link, type Page } from "./text";

/** A fenced block, at any depth of list, up to its closing fence. */
const FENCE = /^[ \t]*(?<bar>`{3,}(?=[^`\n]*$)|~{3,})[^]*?^[ \t]*\k<bar>[`~]*[ \t]*$/;
const CODE_SPAN = /(?<![`\\])(?<ticks>`+)(?!`)(?<code>[^\n]+?)(?<!`)\k<ticks>(?!`)/;
const WEB_LINK = /(?<![!\\])\[[^[\]<`\\\n]*\]\(https?:[^\s()<`]*\)/;
const KEPT = new RegExp(`${FENCE.source}|${CODE_SPAN.source}|${WEB_LINK.source}`, "gm");
/** What opens raw HTML or an image, and what would give a link its target. An escape is passed over. */
const LIVE = /\\[^]|(<(?=[a-z/!?])|!(?=\[)|\](?=\((?![\w./#-]+\))|:))/gi;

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
  return result + between(page, source.slice(done));
}

function between(page: Page, prose: string): string {
  return spansOf(page.state, prose)
    .map(({ place, text }) => {
      if (place) return link(page, place, text);
      return text.replace(LIVE, (all, live?: string) => (live ? `\\${live}` : all)).replace(/!$/, "\\!");
    })
    .join("");
}
