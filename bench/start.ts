// What a user waits for before anything happens: the command line, the extension's activation, and its download.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { localPath } from "../src/store/layout";
import { findVsCode } from "../test/vscode/support/find";
import { packageExtension, packageIn } from "../test/vscode/support/package";
import type { VsCode } from "../test/vscode/support/vscode";
import { activationOf, inWindow, withRuns } from "./editor";
import { inTurns, load, median, millisecondsOf } from "./measure";
import type { Row } from "./rows";
import { inFolder } from "./trial";

const [LAUNCHES, WINDOWS] = [15, 3];
const RUNS = 1000;
const GOALS = { help: 2.5, activationMs: 50, megabytes: 1.5 };

async function help(cli: string): Promise<Row[]> {
  // No variable of the user's, such as NODE_OPTIONS, may slow the bare Node.
  const node = (args: string[]) => () =>
    millisecondsOf(() => execFileSync(process.execPath, args, { env: {} }));
  const asked = ["--help", "audit --help"];
  const kinds = [["-e", "0"], ...asked.map((args) => [cli, ...args.split(" ")])];
  const [bare, ...ours] = (await inTurns(LAUNCHES, kinds.map(node))).map(median);
  return asked.map((args, index) => ({
    what: `\`coppice ${args}\`, over \`node -e 0\``,
    measured: `${(ours[index] / bare).toFixed(1)}× (${ours[index].toFixed(0)} and ${bare.toFixed(0)} ms; ${load()})`,
    goal: `≤ ${GOALS.help}×`,
    met: [ours[index] <= GOALS.help * bare],
  }));
}

/** A module that is activated when Coppice would be, and does nothing. */
function emptyExtension(folder: string): Promise<string> {
  const manifest = {
    ...{
      name: "empty",
      displayName: "Empty",
      publisher: "bench",
      version: "1.0.0",
      engines: { vscode: "^1.101.0" },
    },
    ...{ type: "module", main: "empty.js", activationEvents: ["onStartupFinished"] },
  };
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  writeFileSync(join(folder, "empty.js"), "export function activate() {}");
  return packageExtension(folder, `${folder}.vsix`);
}

async function activation(folder: string, vsix: string): Promise<Row[]> {
  const launch = await findVsCode();
  if (!launch) return [];
  const [none, many] = [withRuns(folder, 0), withRuns(folder, RUNS)];
  // Each has an editor of its own: in one, the empty extension's time would include its wait for ours.
  const editors: VsCode[] = [];
  try {
    for (const each of [await emptyExtension(join(folder, "empty")), vsix]) {
      const home = join(folder, `home-${editors.length}`);
      mkdirSync(home);
      editors.push(await launch([each], home));
    }
    const timed = (vscode: VsCode, name: string, root: string) => () =>
      inWindow(vscode, root, (bench) => activationOf(bench, name));
    const kinds = [
      timed(editors[0], "Empty", none),
      ...[none, many].map((root) => timed(editors[1], "Coppice", root)),
    ];
    const [empty, fresh, known] = await inTurns(WINDOWS, kinds);
    rmSync(localPath(many, "accounts", ""), { recursive: true });
    const unknown = [await kinds[2]()];
    const row = (what: string, times: number[]): Row => ({
      what: `activation ${what}, beside an empty extension`,
      measured: `+${median(times) - median(empty)} ms (${times.join(", ")} and ${empty.join(", ")} ms; ${load()})`,
      goal: `≤ +${GOALS.activationMs} ms`,
      met: times.map((time) => time - median(empty) <= GOALS.activationMs),
    });
    return [
      row("with no runs", fresh),
      row("with 1,000 audits", known),
      row("with 1,000 audits that this machine has never read", unknown),
    ];
  } finally {
    for (const editor of editors) await editor.close();
  }
}

export function start(): Promise<Row[]> {
  return inFolder(async (folder) => {
    const { vsix, cli } = await packageIn(join(folder, "project"));
    const megabytes = statSync(vsix).size / 1e6;
    return [
      ...(await help(cli)),
      ...(await activation(folder, vsix)),
      {
        what: "the VSIX",
        measured: `${megabytes.toFixed(2)} MB`,
        goal: `≤ ${GOALS.megabytes} MB`,
        met: [megabytes <= GOALS.megabytes],
      },
    ];
  });
}
