import { fullQuestionOf, headlineOf } from "../summary";
import { blocks, escape, inline, type Page, prose } from "./text";

/** How a report on a whole run begins. */
export function heading(page: Page): string {
  const { header, end } = page.state;
  const result = headlineOf(page.state);
  const question = fullQuestionOf(page.state);
  return blocks([
    `# ${escape(header.title)}`,
    header.recorded && `> Recorded example. ${inline(page, header.recorded)}`,
    question && prose(page, question, "**Asked:** "),
    `**${escape(result.charAt(0).toUpperCase() + result.slice(1))}.** ${inline(page, end?.message ?? "")}`.trim(),
  ]);
}
