import { InputError } from "../run/run";
import { checkSize } from "../text/yaml";
import { type Block, blocksOf, oneLine, plain } from "./markdown";

/** What those who know a field would bring to a review. Plain JSON, so that a journal can keep it. */
export interface Profile {
  name: string;
  concerns: string[];
  consensuses: string[];
  failureModes: string[];
  evidenceBar: string[];
}

const LISTS = [
  { key: "concerns", title: "Reviewer concerns", sign: /concern/i },
  { key: "consensuses", title: "Consensuses", sign: /consensus/i },
  { key: "failureModes", title: "Failure modes", sign: /failure/i },
  { key: "evidenceBar", title: "Evidence bar", sign: /evidence/i },
] as const;

/** A line in bold, or one that ends in a colon, serves as a heading below all real ones. */
const LABEL = /^(\*\*[^*\n]{1,60}\*\*:?|[^\n]{1,40}:)$/;
const LABEL_LEVEL = 7;

interface Section {
  heading: Block;
  key?: (typeof LISTS)[number]["key"];
  blocks: Block[];
}

/** Reads Markdown with up to four lists, each under its heading. The profile is named after its file. */
export function parseProfile(text: string, file: string): Profile {
  checkSize(text, file);
  const sections = sectionsOf(blocksOf(text.replace(/^(```|~~~).*$/gm, "")));
  const name = file.replace(/^.*[/\\]/, "").replace(/\.\w+$/, "");
  const profile: Profile = { name, concerns: [], consensuses: [], failureModes: [], evidenceBar: [] };
  for (const { key, blocks } of sections) if (key) profile[key] = profile[key].concat(entriesOf(blocks));

  if (LISTS.every(({ key }) => profile[key].length === 0)) {
    const titles = LISTS.map(({ title }) => title).join(", ");
    throw new InputError(`${file}:1: A field profile has lists under these headings: ${titles}.`);
  }
  // A list may be left out; but one under a misspelt heading must not be lost in silence.
  const missing = LISTS.find(({ key }) => !sections.some((section) => section.key === key));
  const stray = sections.find(({ key, blocks }) => !key && blocks.some(({ kind }) => kind === "item"));
  if (missing && stray) {
    throw new InputError(
      `${file}:${stray.heading.line}: "${plain(stray.heading.text)}" is not one of the four headings, and "${missing.title}" is missing. Rename it, or add that heading.`,
    );
  }
  return profile;
}

function sectionsOf(all: Block[]): Section[] {
  const blocks = all.map((block) =>
    block.kind === "paragraph" && LABEL.test(block.text) ? { ...block, level: LABEL_LEVEL } : block,
  );
  const [top, another] = blocks.filter(({ level }) => level === 1);
  // The title may be "Evidence-based medicine".
  const title = !another && blocks.some((block) => block.level > 1 && keyOf(block)) && top;
  const sections: Section[] = [];
  for (const block of blocks.filter((block) => block !== title)) {
    const current = sections.at(-1);
    if (block.level === 0 || (current?.key && block.level > current.heading.level))
      current?.blocks.push(block);
    else sections.push({ heading: block, key: keyOf(block), blocks: [] });
  }
  return sections;
}

/** By the first of the key words that a heading has. */
function keyOf({ text }: Block): Section["key"] {
  return LISTS.filter(({ sign }) => sign.test(text)).sort(
    (a, b) => text.search(a.sign) - text.search(b.sign),
  )[0]?.key;
}

/** Beside a list, a paragraph only introduces it. */
function entriesOf(blocks: Block[]): string[] {
  const listed = blocks.filter(({ kind }) => kind === "item" || kind === "row");
  return (
    listed.length > 0 ? listed : blocks.filter(({ kind, level }) => kind === "paragraph" && level === 0)
  )
    .map(({ kind, text, cells }) =>
      oneLine(kind === "row" ? cells.map((cell) => cell.text).join(": ") : text),
    )
    .filter(Boolean);
}
