import { resolveCliArgsFromVSCodeExecutablePath } from "@vscode/test-electron";
import { execFileSync } from "node:child_process";
import { _electron as electron } from "playwright-core";
import { cleanEnvironment, installFlags, profileFlags, settingsFile, writeSettings } from "./profile";
import { type Launcher, WINDOW_SIZE } from "./vscode";

const FLAGS = [
  "--no-sandbox",
  "--skip-welcome",
  "--skip-release-notes",
  "--use-inmemory-secretstorage",
  // Only with a proposed API can a chat model ask for consent. code-server allows them all.
  "--enable-proposed-api=test.chat-extension",
];

export function desktop(executablePath: string): Launcher {
  return async (packages, home) => {
    const env = cleanEnvironment(home);
    const [cli = ""] = resolveCliArgsFromVSCodeExecutablePath(executablePath, { reuseMachineInstall: true });
    // On Windows the command line is a batch file, which only a shell can run.
    const shell = process.platform === "win32";
    execFileSync(shell ? `"${cli}"` : cli, [...profileFlags(home), ...installFlags(packages)], {
      env,
      shell,
    });

    let windows = 0;
    return {
      async open(path, settings) {
        // A profile for each window, as a browser has for each page, so that no test meets another's state.
        const user = `user-${++windows}`;
        writeSettings(home, settings, user);
        const args = [...profileFlags(home, user), ...FLAGS, path ?? "--new-window"];
        const app = await electron.launch({ executablePath, args, env });
        const page = await app.firstWindow();
        await page.setViewportSize(WINDOW_SIZE);
        return { page, close: () => app.close(), settingsFile: settingsFile(home, "User", user) };
      },
      close: () => Promise.resolve(),
    };
  };
}
