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
  [
    "steps that each have a list of steps",
    "## Task 1: Add a\n### Steps\n- x\n## Task 2: Add b\n### Steps\n- y\n## Checklist\n- [ ] Tests pass\n",
  ],
  ["a section of tasks in each part", "## Back\n### Tasks\n- Add a\n## Front\n### Tasks\n- Add b\n"],
  ["steps in bold", "**Step 1: Add a**\n- db.ts\n\n**Step 2: Add b** with care\n- api.ts\n"],
  ["a ticked item with an open one under it", "- [x] Add a\n  - [ ] its index\n- [ ] Add b\n"],
  [
    "a phase that is all ticked",
    "## Phase 1: Set up\n- [x] x\n## Phase 2: Add a\n- [ ] y\n## Phase 3: Add b\n",
  ],
  [
    "changes among what an agent's plan says besides",
    "## Context\nWhy.\n## Files to modify\n- a.ts\n## Changes\n1. Add a\n2. Add b\n## Verification\n1. Run it\n",
  ],
  [
    "headings before what is not to be done",
    "## Add a\n## Add b\n## Rollback\nRevert.\n## Future work\n## Risks and mitigations\n## Won't do\n- c\n",
  ],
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

test("a heading that only begins with a number hides no other", () => {
  expect(titles("## Add login\n## 404 page\n## Add logout\n")).toHaveLength(3);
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
