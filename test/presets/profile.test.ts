import { expect, test } from "vitest";
import { parseProfile } from "../../src/presets/profile";

const CLEAN = `# Evidence-based medicine

## Reviewer concerns

What is asked first?

- Was it \`blinded\`?
- Who dropped out,
  and why?

## Consensuses

- A surrogate will do.

## Failure modes

- The outcome is switched.

## Evidence bar

- Strong: a registered trial.
`;

test.each([
  ["nothing odd", CLEAN],
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["a fence", `Here:\n\n\`\`\`markdown\n${CLEAN}\`\`\`\n`],
  ["front matter", `---\nfield: medicine\ndescription: Its concerns: many.\n---\n${CLEAN}`],
  ["longer headings", CLEAN.replace("Consensuses", "2. FIELD CONSENSUSES — for framing I")],
  ["a heading that mentions another", CLEAN.replace("Evidence bar", "Evidence bar for a failure")],
  ["bold lines for headings", CLEAN.replace(/^## (.*)/gm, "**$1**")],
  ["labels for headings", CLEAN.replace(/^## (.*)\n/gm, "$1:").replace("What is asked first?\n\n", "")],
  ["numbers", CLEAN.replace(/^- /gm, "1. ")],
  ["pasted bullets", CLEAN.replace(/^- /gm, "• ")],
  ["no-break spaces", CLEAN.replaceAll(" ", "\u00A0")],
  ["a subheading", CLEAN.replace("- Who", "### On evidence\n- Who")],
  ["a paragraph for a list", CLEAN.replace("- Strong", "Strong")],
  ["a further section", `${CLEAN}\n## Reading\n\n- A book.`],
])("a profile with %s gives its four lists", (_, text) => {
  expect(parseProfile(text, ".specs/fields/medicine.md")).toEqual({
    name: "medicine",
    concerns: ["Was it `blinded`?", "Who dropped out, and why?"],
    consensuses: ["A surrogate will do."],
    failureModes: ["The outcome is switched."],
    evidenceBar: ["Strong: a registered trial."],
  });
});

test("a list may be left out", () => {
  expect(parseProfile("# Failure modes\n- One.", "a.md")).toMatchObject({
    concerns: [],
    failureModes: ["One."],
  });
});

test.each([
  [CLEAN.replace("Consensuses", "Beliefs"), 'a.md:11: "Beliefs" is not one of the four headings'],
  ["# Notes\n\n- One.", "a.md:1: A field profile has lists under these headings: Reviewer concerns, "],
  [CLEAN + "x".repeat(300_000), "larger than the limit"],
])("a faulty profile is refused with its cause (%#)", (text, message) => {
  expect(() => parseProfile(text, "a.md")).toThrow(message);
});
