import { type ExtensionContext, window } from "vscode";
import { handlersFor } from "./vscode/commands/handlers";
import { registerCommands } from "./vscode/commands/register";
import { Inputs } from "./vscode/inputs";
import { ModelSetup } from "./vscode/model/setup";
import { Panels } from "./vscode/panel/panels";
import { Runs } from "./vscode/runs/runs";
import { Sittings } from "./vscode/runs/sittings";
import { Sidebar } from "./vscode/sidebar/sidebar";
import type { Launcher } from "./vscode/start/launcher";

export function activate(context: ExtensionContext): void {
  const { extensionUri, secrets, subscriptions, workspaceState: memory } = context;
  const log = window.createOutputChannel("Coppice", { log: true });
  const runs = new Runs();
  const sittings = new Sittings(log);
  const sidebar = new Sidebar(runs, sittings);
  const panels = new Panels(runs, extensionUri);
  const inputs = new Inputs(memory);
  const setup = new ModelSetup(secrets, inputs);

  // Reading runs needs no engine, so it is loaded by the first start or resume.
  const load = async (): Promise<Launcher> => {
    const { Engine } = await import("./engine/engine");
    const { Launcher } = await import("./vscode/start/launcher");
    const engine = new Engine(context.asAbsolutePath("presets"));
    return new Launcher({ engine, runs, sittings, sidebar, panels, inputs, setup, memory });
  };
  let loaded: Promise<Launcher> | undefined;
  const launcher = (): Promise<Launcher> => (loaded ??= load());

  const handlers = handlersFor({ launcher, runs, sittings, panels, setup, log });
  subscriptions.push(sittings, sidebar, panels, runs, registerCommands(handlers, log), log);
}
