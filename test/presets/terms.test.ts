import { expect, test } from "vitest";
import { namesSheet, parseTerms, termKey } from "../../src/presets/terms";

const TERMS = [
  { term: "Cart line", aliases: ["item", "row"], definition: "One product and its count." },
  { term: "Coupon", aliases: [], definition: "A code: it lowers the price." },
];
const [LINE, COUPON] = TERMS.map(({ definition }) => definition);

const ANYWHERE = [
  [
    "a table",
    `| Term | Aliases | Meaning |\n|-|-|-|\n| **Cart line** | item, row | ${LINE} |\n| \`Coupon\` | — | ${COUPON} |`,
  ],
  ["a definition list", `Cart line (also item, row)\n: ${LINE}\n\nCoupon\n\n: ${COUPON}`],
];
const LOOSE = [
  ["bold lines", `**Cart line** (also item, row): ${LINE}\n**Coupon**: ${COUPON}`],
  ["bold bullets", `- **Cart line:** ${LINE}\n  - Aliases: item, row\n- **Coupon** — ${COUPON}`],
  [
    "bold terms above their text",
    `**Cart line**:\nOne product\nand its count.\n_Aliases_: item, row\n\n**Coupon**\n${COUPON}`,
  ],
  ["aliases in a paragraph below", `**Cart line**: ${LINE}\n\nAliases: item, row\n\n**Coupon**: ${COUPON}`],
  ["dashes", `* Cart line, aka item or row — ${LINE}\n* Coupon - ${COUPON}`],
  ["plain lines", `Cart line: ${LINE} Also known as "item" or "row".\nCoupon: ${COUPON}`],
  [
    "headings",
    `### Cart line\n\n${LINE}\n\n**Aliases:** item, row\n\n### Coupon\n\n**Definition**: ${COUPON}`,
  ],
  [
    "headings in a category",
    `### Buying\n\nAll about it.\n\n#### Cart line (aka item, row)\n${LINE}\n#### Coupon\n${COUPON}`,
  ],
  [
    "bullets in a category",
    `### Buying\n\nAll about it.\n\n- **Cart line** (also item, row): ${LINE}\n- **Coupon**: ${COUPON}`,
  ],
  [
    "a table with other columns",
    `| Name | Text | Synonyms |\n|-|-|-|\n| Cart line | ${LINE} | item; row |\n| Coupon | ${COUPON} | |`,
  ],
];

test.each([...ANYWHERE, ...LOOSE])("a sheet may be written as %s", (_, text) => {
  expect(parseTerms(`# Shop\n\nWhat we mean.\n\n${text}`, { isSheet: true })).toEqual(TERMS);
  expect(parseTerms(`\uFEFF# Shop glossary\n\n${text}`.replaceAll("\n", "\r\n"))).toEqual(TERMS);
  expect(parseTerms(`---\ntitle: Glossary\n---\n${text}`)).toEqual(TERMS);
  expect(parseTerms(`# Shop\n## Key terms\n${text}\n## Setup\n**Node**: 20 or later.`)).toEqual(TERMS);
});

test.each(ANYWHERE)("%s counts in any file", (_, text) => {
  expect(parseTerms(`# Shop\n\n${text}`)).toEqual(TERMS);
});

test.each(LOOSE)("%s do not make a file a sheet", (_, text) => {
  expect(parseTerms(`# Security policy\n\n## Reporting\n\n${text}`)).toEqual([]);
});

test("a heading announces a sheet only if it is about words", () => {
  const sheets = ["GLOSSARY", "2. Terms & definitions", "Language", "ubiquitous_language", "Domain terms"];
  const others = [
    "Terms of service",
    "Terms and conditions",
    "License terms",
    "Language support",
    "Type definitions",
  ];
  expect([...sheets, ...others].filter(namesSheet)).toEqual(sheets);
});

test("a table of options, and a sheet in a code sample, define nothing", () => {
  expect(
    parseTerms("| Flag | Description |\n|-|-|\n| -v | Says more. |\n\n```\n# Glossary\n**A**: b\n```"),
  ).toEqual([]);
});

test("the ways to write one term have one key, and other terms have others", () => {
  const groups = [
    ["Cart line", "cart-lines", "`cartLine`", "CART_LINES"],
    ["policy", "Policies"],
    ["cache", "caches"],
    ["status", "statuses"],
    ["address", "addresses"],
    ["cookie", "cookies"],
    ["ID", "IDs"],
    ["state"],
    ["stats"],
    ["C"],
    ["C++"],
    ["购物车"],
    ["订单"],
  ];
  for (const group of groups) expect(new Set(group.map(termKey)).size, group[0]).toBe(1);
  expect(new Set(groups.flat().map(termKey)).size).toBe(groups.length);
});
