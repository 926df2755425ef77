import { expect, test, vi } from "vitest";
import { parseTarget } from "../../src/source/target";

vi.mock("node:path", async (original) => (await original<typeof import("node:path")>()).win32);

test.each(["C:\\x\\src\\a.ts", "c:/x/src/a.ts", ".\\src\\a.ts"])(
  "under Windows' rules for paths, %s is a target with or without lines",
  (written) => {
    const parse = (lines: string) => parseTarget("C:\\x", written + lines, "C:\\x");
    expect(parse("")).toEqual({ path: "src/a.ts", ranges: [] });
    expect(parse(":10-20")).toEqual({ path: "src/a.ts", ranges: [{ startLine: 10, endLine: 20 }] });
  },
);

test("a file on another drive is outside the workspace", () => {
  expect(() => parseTarget("C:\\x", "D:\\x\\a.ts:10-20", "C:\\x")).toThrow("is outside the workspace");
});
