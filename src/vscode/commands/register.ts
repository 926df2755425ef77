import { commands, Disposable, type LogOutputChannel } from "vscode";
import { InputError, messageOf } from "../../run/run";
import { shorten } from "../../run/words";
import { notify } from "../notify";
import type { Handlers } from "./commands";

export function registerCommands(handlers: Handlers, log: LogOutputChannel): Disposable {
  const registered = Object.entries<(...args: never) => unknown>(handlers).map(([id, handler]) =>
    commands.registerCommand(id, async (...args: unknown[]) => {
      try {
        await handler(...(args as never));
      } catch (error) {
        void report(error, id, log);
      }
    }),
  );
  return Disposable.from(...registered);
}

async function report(error: unknown, command: string, log: LogOutputChannel): Promise<void> {
  if (error instanceof InputError) return notify("error", error.message);
  log.error(`${command} failed.`, error);
  const [cause = ""] = messageOf(error).split("\n");
  await notify("error", `Coppice could not finish that: ${shorten(cause, 200)}`, {
    "Show log": () => log.show(),
  });
}
