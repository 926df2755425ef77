import { expect, test } from "vitest";
import { parsePreset } from "../../src/presets/parse";
import { preset, presetText } from "../support/presets";

const AUDIT = presetText("code-audit");
const lineOf = (text: string) => AUDIT.slice(0, AUDIT.indexOf(text)).split("\n").length;

test("a field's meaning is the comment beside it, and a report's verdict follows from its name", () => {
  const { fields, files } = preset("design");
  expect(fields[0]).toEqual({ key: "option_statement", description: "The option in one sentence: what would be built or changed." });
  expect(files).toEqual({ advances: "options.md", kept: "viable.md", pruned: "rejected.md", blocked: "pending.md" });
});

test("a preset with a BOM and CRLF is the same as the clean one", () => {
  expect(parsePreset(`\uFEFF\r\n${AUDIT.replaceAll("\n", "\r\n")}`, "a.md")).toEqual(preset("code-audit"));
});

test("a preset needs none of the optional keys", () => {
  const bare = parsePreset(AUDIT.replace(/^root_fields:[\s\S]*?^---/m, "---"), "a.md");
  expect(bare).toMatchObject({ gates: [], rankBy: [], fixEdits: false, rootFields: [{ key: "summary" }] });
});

test.each([
  ["primary: findings.md", "primary: ../x.md", "must be a plain file name"],
  ["primary: findings.md", "primary: report.md", "a file that every run writes"],
  ["severity: S", "severity: Q", '"Q" is none of S, P, R, F, X'],
  ["- { when: { X: [0] }", "- { when: { Y: [0] }", '"Y" is none of'],
  ["fix_edits: true", "severity: S", "keys must be unique"],
  ["- key: S", "- key: P", "repeats a key"],
  ["root_kind: code", "root_kind: poem", "root_kind"],
])("changing %s to %s is reported with its line", (old, changed, cause) => {
  expect(() => parsePreset(AUDIT.replace(old, changed), "mine.md")).toThrow(new RegExp(`^mine.md:${lineOf(old)}: .*${cause}`));
});

test("a file without front matter is told so", () => {
  expect(() => parsePreset("# Notes", "mine.md")).toThrow("mine.md:1: A preset begins with front matter");
});
