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
const node = { ...common, platform: "node", target: "node20", mainFields: ["module", "main"] };

rmSync("dist", { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...node,
    entryPoints: { cli: "src/cli/main.ts" },
    format: "esm",
    // A provider's SDK is loaded only by a run that uses it.
    splitting: true,
    chunkNames: "chunks/[name]-[hash]",
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    external: ["node-llama-cpp"],
  }),
  build({
    ...node,
    entryPoints: ["src/extension.ts"],
    format: "cjs",
    outExtension: { ".js": ".cjs" },
    external: ["vscode", "node-llama-cpp"],
    // Libraries look for this global to tell a browser from Node, and VS Code logs an error for each look.
    define: { navigator: "undefined" },
  }),
  build({ ...common, ...panelBundle }),
]);
writeFileSync("dist/licences.txt", licencesOf(builds));
