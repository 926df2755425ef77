import * as z from "zod";
import type { AgentRun } from "../../agent/agent-run";
import { ask, type Checked } from "../../agent/ask";
import type { Browsing, Page } from "../../models/model";
import type { Preset } from "../../presets/preset";
import type { Node } from "../../run/records";
import { orLost, StepLost } from "../../run/run";
import { CrossCheck } from "../../run/tree";
import { SHORTEST_QUOTE, squeeze } from "../../source/quote";
import { CHECKER, checkerPrompt, checkerRole } from "./prompts/cross-check";

const Answer = z.object({
  pages: z
    .array(
      z.object({
        url: z.string().describe("The address that you opened."),
        quote: z.string().describe("The sentence or two that decide it, copied exactly. For a PDF, empty."),
      }),
    )
    .describe("The pages that bear on it. Perhaps none."),
  summary: z
    .string()
    .describe("What you looked for and what the pages say, in two to four sentences, with no links."),
  bearing: CrossCheck.shape.bearing,
});
type Answer = z.infer<typeof Answer>;

type Found = Omit<CrossCheck, "type" | "node">;

const NOTHING: Found = { bearing: "nothing_found", summary: "", pages: [] };
const NOT_SEARCHED = "No search of yours has succeeded. Search the web before you answer.";
const WEB_ADDRESS = CrossCheck.shape.pages.element.shape.url;
const LINK = /\bhttps?:\/\/[^\s<>()[\]`"]*[^\s<>()[\]`".,;:!?]/gi;

/** Whether the run's model can search and fetch. */
export function canCrossCheck(run: AgentRun): boolean {
  return run.caller.infoOf(CHECKER).web ?? false;
}

/** What the web says of a node. Undefined if the step was lost, or the tools were turned down or never worked. */
export async function crossCheck(
  run: AgentRun,
  preset: Preset,
  node: Node,
  language: string | undefined,
): Promise<CrossCheck | undefined> {
  const answer = await orLost(
    ask(run, {
      key: `${node.id}/cross-check`,
      role: checkerRole(preset),
      shared: "",
      own: checkerPrompt(preset, node, language),
      schema: Answer,
      check,
      // "Nothing found" would be untrue where nobody looked.
      usable: ({ faults }) => !faults.includes(NOT_SEARCHED),
    }),
  );
  return answer instanceof StepLost ? undefined : { type: "crosscheck", node: node.id, ...answer.value };
}

function check({ bearing, ...answer }: Answer, web: Browsing): Checked<Found> {
  if (web.searches + web.pages.length === 0) return { value: NOTHING, faults: [NOT_SEARCHED] };
  const checked = answer.pages.map((claim) => checkPage(claim, web.pages));
  const pages = checked.flatMap(({ value }) => value ?? []);
  const faults = checked.flatMap((page) => page.faults);
  const summary = answer.summary.replace(LINK, (url) => {
    if (openedAt(url, web.pages).length > 0) return url;
    faults.push(`The summary links to ${url}, which you have not opened. Leave the link out.`);
    return "…";
  });
  if (pages.length === 0 && bearing !== "nothing_found")
    faults.push(
      `"${bearing}" needs a page that you have opened. Without one, the answer is "nothing_found".`,
    );
  return { value: pages.length === 0 && faults.length > 0 ? NOTHING : { bearing, summary, pages }, faults };
}

function checkPage(
  claim: Answer["pages"][number],
  fetched: Page[],
): Checked<Found["pages"][number] | undefined> {
  const copies = openedAt(claim.url, fetched);
  const [first] = copies;
  if (!first)
    return { value: undefined, faults: [`You have not opened ${claim.url}. Open it, or leave it out.`] };
  const page = { url: first.url, title: first.title?.trim() || first.url };
  // A PDF counts as opened, but there is no text in which to find a quote.
  if (copies.every(({ text }) => text === undefined)) return { value: page, faults: [] };

  const needle = squeeze(claim.quote);
  if (needle.length >= SHORTEST_QUOTE && copies.some(({ text = "" }) => squeeze(text).includes(needle)))
    return { value: { ...page, quote: claim.quote.trim() }, faults: [] };
  return {
    value: page,
    faults: [`Your quote is not in the text of ${claim.url}. Copy a stretch of it exactly.`],
  };
}

/** A fragment or a closing slash does not make it another page. */
function openedAt(url: string, fetched: Page[]): Page[] {
  const bare = (address: string): string => address.trim().replace(/\/?(#.*)?$/, "");
  return fetched.filter((page) => bare(page.url) === bare(url) && WEB_ADDRESS.safeParse(page.url).success);
}
