import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import type { Started } from "../../src/run/events";
import { fold, initialState } from "../../src/run/state";
import { document } from "../../src/views/markdown/document";

const state = initialState({ request: {} } as Started);
fold(state, { type: "pin", path: "src/cart.ts", hash: "", lines: 38 });
const written = (text: string) => document({ state, toRoot: "../" }, text);
const preview = new MarkdownIt({ html: true });
const LIVE = /<img|<script|href="command:/;

test("a document keeps its structure, its code and its links to the web", () => {
  const text =
    "# Plan\n\n- **One** `Map<string, Cart>` if a < b!\n\n  ```ts\n  let a: Array<b> = ![c][0]; // src/cart.ts:3\n  ```\n\n| a |\n| - |\n| [b](https://example.com/c) |";
  expect(written(text)).toBe(text);
});

test("a place that exists becomes a link, in prose or alone in a code span", () => {
  expect(written("At src/cart.ts:21, `cart.ts:3-4` and src/cart.ts:99.")).toBe(
    "At [src/cart.ts:21](../src/cart.ts#L21), [cart.ts:3-4](../src/cart.ts#L3-L4) and src/cart.ts:99.",
  );
});

test.each([
  "1. ```ts\n   let a: Map<string, Cart> = x![0];\n   ```",
  "> ```py\n> if a[i]: fns[0](x, y)\n> ```",
  "Thus:\n\n    let a: Map<string, Cart>; // src/cart.ts:3",
  "See [the docs][1], now!\n\n[1]: https://example.com",
])("code and references stay as they are: %j", (text) => {
  expect(written(text)).toBe(text);
});

test("a link that reads as a place goes to that place, or is no link", () => {
  expect(
    written("[src/cart.ts:28](https://x.test) [`cart.ts:2`](src/cart.ts#L2) [src/no.ts:9](src/no.ts#L9)"),
  ).toBe("[src/cart.ts:28](../src/cart.ts#L28) [cart.ts:2](../src/cart.ts#L2) src/no.ts:9");
});

test("markup that a preview would act on becomes text, and the rest of the document stays as it is", () => {
  expect(written("# A Map<string>\n\n![a](https://x.test/a) [b](command:c)")).toBe(
    "# A Map\\<string>\n\n\\![a\\](https://x.test/a) [b\\](command:c)",
  );
});

test("nothing that a model writes makes a preview fetch or run anything", () => {
  const live = [
    "<script>",
    "<img src=x>",
    "![a](https://x.test/a)",
    "[a](command:b)",
    "[a]\n\n[a]: command:b",
    "<command:b>",
    "!src/cart.ts:1",
  ];
  const around = [
    "`",
    "``",
    "```",
    "~~~",
    "\n",
    "\n\n",
    "\\",
    "!",
    "[",
    "](x)",
    "    ",
    "- ",
    "> ",
    "a|b\n-|-\n",
    "|",
    "a ",
  ];
  const texts = fc
    .array(fc.constantFrom(...live, ...around), { maxLength: 12 })
    .map((parts) => parts.join(""));
  expect(live.slice(0, -1).filter((text) => !LIVE.test(preview.render(text)))).toEqual([]);
  fc.assert(
    fc.property(texts, (text) => void expect(preview.render(written(text))).not.toMatch(LIVE)),
    { numRuns: 5000 },
  );
});
