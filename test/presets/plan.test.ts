import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePlan } from "../../src/presets/plan";

const titles = (text: string) => parsePlan(text).map(({ title }) => title);

test.each([
  ["bullets", "- Add a\n- Add b\n"],
  ["numbers under a title", "# Plan\n\nSome words.\n\n1. Add a\n   - with care\n2. **Add b**\n"],
  ["a BOM and CRLF", "\uFEFF1) Add a\r\n2) Add b\r\n"],
  ["a checklist with one item done", "- [x] Set up\n- [ ] Add a\n- [ ] Add b\n"],
  ["a checklist in sections", "# P\n\n## Back end\n\n- [ ] Add a\n\n## Front end\n\n- [ ] Add b\n"],
  ["headings", "# Carts\n\n## Add a\n\n- one\n- two\n\n## Add b\n\n### Details\n\nWords.\n"],
  ["headings of the first level", "# Add a\n\nWords.\n\n# Add b\n"],
  [
    "headings between asides",
    "# Carts\n\n## Overview\n\n- why\n\n## Add a\n\n## Add b\n\n## Risks\n\n- some\n",
  ],
  [
    "numbered headings among others",
    "# Carts\n\n## Why\n\n## Work to do\n\n### Task 1: Add a\n\n#### 1. Test\n\n### Task 2: Add b\n",
  ],
  ["a list under Tasks", "# Carts\n\n## Why\n\n- a reason\n\n## Tasks\n\n- Add a\n- Add b\n"],
  ["numbers with bullets that are not indented", "1. Add a\n- with care\n2. Add b\n"],
])("%s", (_, text) => {
  expect(titles(text)).toEqual(["Add a", "Add b"]);
});

test("a task keeps all that stands under it", () => {
  expect(parsePlan("1. Add a\n   - with care\n\n```sh\n# not a heading\n```\n\n2. Add b\n")[0].text).toMatch(
    /with care[^]*not a heading/,
  );
  expect(parsePlan("## Add a\n\n- one\n\n### Details\n\nWords.\n\n## Add b\n")[0].text).toBe(
    "Add a\n\n- one\n\n### Details\n\nWords.",
  );
});

test("prose alone has no task", () => {
  expect(titles("# Carts\n\nMake them better.\n")).toEqual([]);
});

test("any list gives its items, whatever its marker and line ends", () => {
  const task = fc.stringMatching(/^Do [a-z]{1,8}( [a-z]{1,8}){0,3}$/);
  const marker = fc.constantFrom("- ", "* ", "+ ", "1. ", "2) ", "- [ ] ", "• ", "## ", "### Step 1: ");
  const end = fc.constantFrom("\n", "\r\n", "\r", "\n\n", "  \n");
  fc.assert(
    fc.property(fc.array(task, { minLength: 2, maxLength: 6 }), marker, end, (tasks, mark, eol) => {
      expect(titles(tasks.map((each) => mark + each).join(eol))).toEqual(tasks);
    }),
    { seed: 7 },
  );
});
