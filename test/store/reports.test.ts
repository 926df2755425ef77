import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { writeReports } from "../../src/store/reports";
import { workspace, write } from "../support/workspace";

function writer(root: string) {
  const written = new Map<string, Set<string>>();
  return (name: string, text: string) =>
    writeReports(root, new Map([[`out/${name}`, text]]), written, (hashes) => {
      for (const [path, hash] of Object.entries(hashes))
        written.set(path, new Set(written.get(path)).add(hash));
    });
}

const contents = (root: string) =>
  Object.fromEntries(
    readdirSync(join(root, "out")).map((name) => [name, readFileSync(join(root, "out", name), "utf8")]),
  );

test("a report replaces its own earlier text, but goes beside one that the user has edited", () => {
  const root = workspace();
  const report = writer(root);
  report("findings.md", "one");
  report("findings.md", "two");
  expect(contents(root)).toEqual({ "findings.md": "two" });

  write(root, { "out/findings.md": "my notes" });
  report("findings.md", "three");
  report("findings.md", "four");
  expect(contents(root)).toEqual({ "findings.md": "my notes", "findings.2.md": "four" });
});

test("a report cannot be written outside its folder", () => {
  expect(() => writer(workspace())("nodes/../../a.md", "text")).toThrow("outside its own folder");
});
