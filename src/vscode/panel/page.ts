import { randomUUID } from "node:crypto";
import { Uri, type Webview } from "vscode";

/** The page hands `restore` to `setState`, and VS Code gives it back after a reload. */
export function loadPage(webview: Webview, extensionUri: Uri, restore: string): void {
  const dist = Uri.joinPath(extensionUri, "dist");
  const url = (name: string): string => attribute(webview.asWebviewUri(Uri.joinPath(dist, name)).toString());
  const nonce = randomUUID();
  const { cspSource } = webview;
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${cspSource}; font-src ${cspSource}`;

  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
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
