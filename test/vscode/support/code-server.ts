import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname } from "node:path";
import { promisify } from "node:util";
import { launchBrowser } from "../../support/browser";
import { cleanEnvironment, installFlags, profileFlags, settingsFile, writeSettings } from "./profile";
import { type Launcher, WINDOW_SIZE } from "./vscode";

const SERVER_FLAGS = [
  "--auth=none",
  "--bind-addr=127.0.0.1:0",
  "--disable-telemetry",
  "--disable-update-check",
];

/** The same workbench and extension host as the desktop's, in a browser. */
export function codeServer(program: string): Launcher {
  return async (packages, home) => {
    // conda-forge's build runs on the Node that lies beside it.
    const PATH = [dirname(program), process.env.PATH].join(delimiter);
    const env = { ...cleanEnvironment(home), PATH, EXTENSIONS_GALLERY: "{}" };
    await promisify(execFile)(program, [...profileFlags(home), ...installFlags(packages)], { env });

    const browser = await launchBrowser();
    // In a process group of its own, so that its extension hosts can be ended with it.
    const server = spawn(program, [...profileFlags(home), ...SERVER_FLAGS], { env, detached: true });
    const url = await addressOf(server);
    return {
      async open(path, settings) {
        writeSettings(home, settings);
        const page = await browser.newPage({ viewport: WINDOW_SIZE });
        // On a busy machine, the first load takes longer than Playwright would wait.
        page.setDefaultNavigationTimeout(120_000);
        const kind = path?.endsWith(".code-workspace") ? "workspace" : "folder";
        await page.goto(`${url}?${new URLSearchParams(path ? { [kind]: path } : { ew: "true" })}`);
        const close = async () => {
          // Leaving the page ends its extension host. Merely closing it would look like a dropped connection.
          page.on("dialog", (dialog) => void dialog.accept());
          await page.goto("about:blank");
          await page.close();
        };
        return { page, close, settingsFile: settingsFile(home, "Machine") };
      },
      async close() {
        await browser.close();
        if (server.pid === undefined || server.exitCode !== null) return;
        process.kill(-server.pid, "SIGKILL");
        await once(server, "exit");
      },
    };
  };
}

function addressOf(server: ChildProcess): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream?.on("data", (chunk) => {
        output += String(chunk);
        const address = /listening on (http:\S+\/)\s/.exec(output)?.[1];
        if (address) resolve(address);
      });
    }
    server.on("exit", () => reject(new Error(`code-server ended before it listened:\n${output}`)));
  });
}
