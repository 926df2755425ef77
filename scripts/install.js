// Lets `npm start`, `npm test` and `npm run package` work on a fresh clone, or after a pull that changed the lock file.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  execSync("npm ci --include=dev --no-audit --no-fund", { stdio: "inherit" });
}
