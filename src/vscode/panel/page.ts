import { randomUUID } from "node:crypto";
import { Uri, type Webview } from "vscode";
import { panelPage } from "../../views/html";

/** The page hands `restore` to `setState`, and VS Code gives it back after a reload. */
export function loadPage(webview: Webview, extensionUri: Uri, restore: string): void {
  const dist = Uri.joinPath(extensionUri, "dist");
  const url = (name: string): string => webview.asWebviewUri(Uri.joinPath(dist, name)).toString();
  webview.options = { enableScripts: true, localResourceRoots: [dist] };
  webview.html = panelPage({
    title: "Coppice run",
    sources: webview.cspSource,
    styles: url("panel.css"),
    script: url("panel.js"),
    nonces: [randomUUID(), randomUUID()],
    restore,
  });
}
