import { build } from "esbuild";
import { rmSync, writeFileSync } from "node:fs";
import { licencesOf } from "./licences.js";
import { panelBundle } from "./panel-bundle.js";

const common = {
  bundle: true,
  minify: true,
  sourcemap: true,
  metafile: true,
  logLevel: "warning",
  outdir: "dist",
};

rmSync("dist", { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...common,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"],
    entryPoints: { cli: "src/cli/main.ts", extension: "src/extension.ts" },
    format: "esm",
    // The two share their code, and a provider's SDK is loaded only by a run that uses it.
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    external: ["vscode", "node-llama-cpp"],
    // Libraries look for this global to tell a browser from Node, and VS Code logs an error for each look.
    define: { navigator: "undefined" },
  }),
  build({ ...common, ...panelBundle }),
]);
writeFileSync("dist/licences.txt", licencesOf(builds));
