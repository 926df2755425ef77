// The scripted model's part in a cross-check. The server only says that it went to these addresses.
import type { Scripted, SeenRequest } from "./server";
import type { WebUse } from "./server/protocol";

export const PAGE = {
  url: "https://example.org/docs/splice",
  title: "How splice counts",
  quote: "A negative index counts back from the end.",
};

export const SEARCH = {
  search: "array splice negative index",
  results: [{ url: PAGE.url, title: PAGE.title }],
} satisfies WebUse;

export const FETCH = {
  fetch: PAGE.url,
  title: PAGE.title,
  text: "# splice\n\nA negative index counts\nback from the end. The array is changed in place.",
} satisfies WebUse;

export const SUPPORTS = {
  pages: [{ url: PAGE.url, quote: PAGE.quote }],
  summary: "The documentation describes the behaviour that this relies on.",
  bearing: "supports",
};

export function isCrossCheck({ body }: SeenRequest): boolean {
  return body.tools?.some(({ name }: { name?: string }) => name === "web_search") ?? false;
}

/** One search, one page, and that page's support. Undefined for any other request. */
export function webAnswer(request: SeenRequest): Scripted | undefined {
  if (!isCrossCheck(request)) return undefined;
  return { web: [{ say: "I will look that up." }, SEARCH, FETCH], answer: SUPPORTS };
}
