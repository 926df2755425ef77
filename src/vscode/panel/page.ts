import { randomUUID } from "node:crypto";
import { Uri, type Webview } from "vscode";

/** The page hands `restore` to `setState`, and VS Code gives it back after a reload. */
export function loadPage(webview: Webview, extensionUri: Uri, restore: string): void {
  const dist = Uri.joinPath(extensionUri, "dist");
  const url = (name: string): string => attribute(webview.asWebviewUri(Uri.joinPath(dist, name)).toString());
  const nonce = randomUUID();
  // The toolkit tests for `:focus-visible` with a style element, and looks for that one's nonce in a meta tag.
  const styleNonce = randomUUID();
  const { cspSource } = webview;
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${cspSource} 'nonce-${styleNonce}'`,
    `font-src ${cspSource}`,
  ].join("; ");

  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta property="csp-nonce" content="${styleNonce}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>Coppice run</title>
    <link rel="stylesheet" href="${url("panel.css")}">
  </head>
  <body>
    <div id="root" data-restore="${attribute(restore)}"></div>
    <script nonce="${nonce}" src="${url("panel.js")}"></script>
  </body>
</html>`;
}

function attribute(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
}
