import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import { builtinModules } from "node:module";
import ts from "typescript-eslint";

const BELOW_METHODS = ["run", "text", "models", "presets", "source", "views", "patterns", "agent", "judging"];
const DOOR = ["engine", "run", "views"];

/** Each folder of `src/`, and the folders that it may import. docs/architecture.md gives the reasons. */
const ROOMS = {
  run: [],
  models: [],
  text: ["run"],
  presets: ["run", "text"],
  store: ["run", "text"],
  source: ["run", "text"],
  views: ["run"],
  patterns: ["run"],
  agent: ["run", "text", "models", "source"],
  judging: ["run", "text", "agent", "source"],
  methods: BELOW_METHODS,
  engine: [...BELOW_METHODS, "store", "methods"],
  vscode: DOOR,
  cli: [...DOOR, "mcp"],
  mcp: DOOR,
};

const noEditor = { regex: "^vscode$", message: "Only src/vscode/ and src/extension.ts may import vscode." };
const noNode = {
  regex: `^(node:|(${builtinModules.join("|")})$)`,
  message: "This code also runs in the webview, which has no Node.",
};

function walls(files, allowed, { allowTypeImports = false, also = [noEditor] } = {}) {
  const closed = Object.keys(ROOMS).filter((room) => !allowed.includes(room));
  const wall = {
    regex: `^\\.\\.?/(\\.\\./)*(src/)?(${closed.join("|")})/`,
    message: `This folder may import only: ${allowed.join(", ")}.`,
    allowTypeImports,
  };
  return { files, rules: { "no-restricted-imports": ["error", { patterns: [wall, ...also] }] } };
}

const EXCEPTIONS = {
  run: { also: [noEditor, noNode] },
  views: { also: [noEditor, noNode] },
  patterns: { also: [noEditor, noNode] },
  cli: { allowTypeImports: true },
  mcp: { allowTypeImports: true },
  vscode: { allowTypeImports: true, also: [] },
};

export default defineConfig(
  { ignores: ["dist/", ".vscode-test/", "test-results/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["test/**/*.ts", "bench/**/*.ts", "examples/**/*.ts", "*.ts"], extends: [ts.configs.recommended] },
  {
    files: ["src/**/*.ts", "webview/**/*.{ts,tsx}"],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  Object.entries(ROOMS).map(([room, allowed]) =>
    walls([`src/${room}/**`], [room, ...allowed], EXCEPTIONS[room]),
  ),
  walls(["src/extension.ts"], ["vscode", ...DOOR], EXCEPTIONS.vscode),
  walls(["webview/**/*.{ts,tsx}"], ["run", "views"], EXCEPTIONS.views),
);
