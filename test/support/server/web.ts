import { halves, type WebUse } from "./protocol";

type Search = Extract<WebUse, { search: string }>;
type Fetch = Extract<WebUse, { fetch: string }>;

const caller = { type: "direct" };

/** A call's input arrives in pieces, and its result whole. */
export function webBlocks(uses: WebUse[] = [], turn: number): { block: object; deltas: object[] }[] {
  return uses.flatMap((use, index): { block: object; deltas: object[] }[] => {
    if ("say" in use)
      return [{ block: { type: "text", text: "" }, deltas: [{ type: "text_delta", text: use.say }] }];
    const id = `srvtoolu_${turn}_${index}`;
    const [name, input, found] =
      "search" in use
        ? ["web_search", { query: use.search }, resultsOf(use)]
        : ["web_fetch", { url: use.fetch }, pageOf(use)];
    const content = use.error ? { type: `${name}_tool_result_error`, error_code: use.error } : found;
    return [
      {
        block: { type: "server_tool_use", id, name, input: {}, caller },
        deltas: halves(JSON.stringify(input)).map((part) => ({
          type: "input_json_delta",
          partial_json: part,
        })),
      },
      { block: { type: `${name}_tool_result`, tool_use_id: id, content, caller }, deltas: [] },
    ];
  });
}

/** One that fails is not billed. */
export function searchesIn(uses: WebUse[] = []): number {
  return uses.filter((use) => "search" in use && !use.error).length;
}

export function citationsOf(uses: WebUse[] = []): object[] {
  return uses
    .flatMap((use) => ("search" in use && use.results) || [])
    .map((result) => ({
      type: "citations_delta",
      citation: {
        type: "web_search_result_location",
        ...result,
        cited_text: "…",
        encrypted_index: "aW5kZXg=",
      },
    }));
}

function resultsOf({ results = [] }: Search): object[] {
  return results.map((result) => ({
    type: "web_search_result",
    ...result,
    encrypted_content: "c2VhbGVk",
    page_age: null,
  }));
}

function pageOf({ fetch: url, title, text }: Fetch): object {
  const source =
    text === undefined
      ? { type: "base64", media_type: "application/pdf", data: "JVBERi0=" }
      : { type: "text", media_type: "text/plain", data: text };
  const content = { type: "document", source, title: title ?? null, citations: null };
  return { type: "web_fetch_result", url, retrieved_at: null, content };
}
