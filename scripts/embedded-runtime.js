// Installs the embedded model's runtime in the user's cache folder, where src/models/embedded/ looks for it.
// As an ordinary dependency it would bring 700 MB of CUDA builds; this takes only the build for this machine.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BINARIES = {
  "darwin-arm64": "mac-arm64-metal",
  "darwin-x64": "mac-x64",
  "linux-arm": "linux-armv7l",
  "linux-arm64": "linux-arm64",
  "linux-riscv64": "linux-riscv64",
  "linux-x64": "linux-x64",
  "win32-arm64": "win-arm64",
  "win32-x64": "win-x64",
};

/** Returns the runtime's folder. Does nothing if the right version is there already. */
export function installRuntime(env = process.env) {
  const machine = `${process.platform}-${process.arch}`;
  if (!(machine in BINARIES)) throw new Error(`The embedded model's runtime has no build for ${machine}.`);

  const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  const version = manifest.peerDependencies["node-llama-cpp"];
  const folder = join(cacheHome(env), "coppice", "runtime");
  // Written last, so that an interrupted install is done again.
  const receipt = join(folder, `installed-${version}-${machine}`);
  if (existsSync(receipt)) return folder;

  console.error(`Installing the embedded model's runtime in ${folder}`);
  const dependencies = { "node-llama-cpp": version, [`@node-llama-cpp/${BINARIES[machine]}`]: version };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies }));
  // The optional packages are the other builds, and the install script would compile from source.
  execSync("npm install --prefix . --omit=optional --ignore-scripts --no-package-lock --no-audit --no-fund", {
    cwd: folder,
    stdio: ["ignore", process.stderr, process.stderr],
  });
  writeFileSync(receipt, "");
  return folder;
}

// The same rule as in src/models/embedded/cache.ts, which cannot be imported before it is built. A test ties the two.
function cacheHome(env) {
  if (env.XDG_CACHE_HOME) return env.XDG_CACHE_HOME;
  if (process.platform === "win32") return env.LOCALAPPDATA || join(homedir(), "AppData", "Local");
  return join(env.HOME || homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) installRuntime();
