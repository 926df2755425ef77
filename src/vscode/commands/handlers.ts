import type { LogOutputChannel } from "vscode";
import type { ModelSetup } from "../model/setup";
import { openFile, openPlace } from "../open";
import type { Panels } from "../panel/panels";
import type { Runs } from "../runs/runs";
import type { Sittings } from "../runs/sittings";
import type { Launcher } from "../start/launcher";
import type { Handlers } from "./commands";
import { pickRun } from "./pick-run";

interface Parts {
  launcher: () => Promise<Launcher>;
  runs: Runs;
  sittings: Sittings;
  panels: Panels;
  setup: ModelSetup;
  log: LogOutputChannel;
}

export function handlersFor({ launcher, runs, sittings, panels, setup, log }: Parts): Handlers {
  return {
    "coppice.auditSelection": async () => (await launcher()).audit(),
    "coppice.explore": async () => (await launcher()).explore(),
    "coppice.stop": async (...rows) => {
      const going = runs.all().filter(({ run }) => sittings.has(run));
      // While the sidebar refreshes, as it does all through a run, VS Code passes `undefined` for the pressed row.
      const pressed = rows[0] ?? (rows.length > 0 && going.length === 1 ? going[0] : undefined);
      const run = pressed?.run ?? (await pickRun("stop", going));
      if (run) sittings.stop(run);
    },
    "coppice.resume": async (on) => {
      const resumable = runs.all().filter(({ summary }) => summary.resumable);
      const run = on?.run ?? (await pickRun("resume", resumable));
      if (run) await (await launcher()).resume(run, on?.answer);
    },
    "coppice.chooseModel": () => setup.chooseModel(),
    "coppice.setApiKey": () => setup.setApiKey(),
    "coppice.showLog": () => log.show(),
    "_coppice.showRun": (run, node) => panels.show(run, node),
    "_coppice.openPlace": (run, place) =>
      openPlace(run.root, runs.follow(run).state, place, panels.visibleColumn(run)),
    "_coppice.openFile": openFile,
  };
}
