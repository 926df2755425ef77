import "@vscode/codicons/dist/codicon.css";
import { render } from "preact";
import { rememberForRestore } from "./host";
import "./exported.css";
import "./page.css";
import { Panel } from "./panel";

const root = document.getElementById("root");
if (!root) throw new Error("The host serves a page with a #root.");

const restore = root.dataset.restore ?? "";
rememberForRestore(restore);
render(<Panel runKey={restore} />, root);
