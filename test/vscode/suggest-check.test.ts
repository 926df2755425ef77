import { expect, test } from "vitest";
import { suggestCheck } from "../../src/vscode/start/suggest-check";
import { workspace } from "../support/workspace";

const withTest = (test: string) => JSON.stringify({ scripts: { test } });

test.each<[Record<string, string>, string | undefined]>([
  [{ "package.json": withTest("vitest; echo more") }, "npm test"],
  [{ "package.json": withTest("vitest"), "pnpm-lock.yaml": "" }, "pnpm test"],
  [{ "package.json": withTest('echo "Error: no test specified" && exit 1'), "go.mod": "" }, "go test ./..."],
  [{ "pyproject.toml": "[tool.pytest.ini_options]" }, "pytest"],
  [{ Makefile: "all:\n\tcc a.c\ntest: all\n" }, "make test"],
  [{ Makefile: "all:\n", "package.json/inner": "" }, undefined],
])("the files %j suggest %s", (files, command) => {
  expect(suggestCheck(workspace(files))).toBe(command);
});
