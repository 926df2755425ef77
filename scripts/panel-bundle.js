/** How esbuild makes the run panel's page. Its tests bundle it the same way. */
export const panelBundle = {
  entryPoints: { panel: "webview/main.tsx" },
  bundle: true,
  minify: true,
  loader: { ".ttf": "file" },
  assetNames: "[name]",
};
