// Lets `npm start`, `npm test` and `npm run package` work on a fresh clone, or after a pull that changed the lock file.
// It also serves a global install from a git URL, for which npm does not install what the build needs.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync("npm ci --global=false --include=dev --no-audit --no-fund", { stdio: "inherit" });
}
