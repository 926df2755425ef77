import type { AgentRun } from "../../agent/agent-run";
import { material } from "../../agent/material";
import { type Check, type CommandResult, UNTOUCHED } from "../../run/change";
import { Halt } from "../../run/run";
import type { Changes } from "../../source/patch";
import { checkInWords } from "../../views/change/work";

/** Holds the hash of the command that the run keeps to. One's failure and another's pass would say nothing of a change. */
export const COMMAND_STEP = "check-command";

/** What a shell exits with when it cannot start a command. */
const NOT_STARTED = [126, 127, 9009];

/**
 * Runs the user's command once on the workspace with these changes. Nothing comes of it if they gave none.
 * `first` is called just before, and so not by a replay.
 */
export async function checkOf(
  run: AgentRun,
  id: string,
  changes: Changes,
  first?: () => unknown,
): Promise<Check | undefined> {
  const { check } = run;
  if (!check) return undefined;
  const result = await run.step(`${id}/check`, async () => {
    await first?.();
    return check.run(changes);
  });
  return { type: "check", id, ...result };
}

/** Runs it before anything is changed or spent. If no change could be told by it, the run stops, and a resume may bring another. */
export async function checkUntouched(run: AgentRun, { mustPass = false } = {}): Promise<Check | undefined> {
  const { check } = run;
  if (!check) return undefined;
  const result = await run.step(`${UNTOUCHED}/check`, async () => {
    const found = await check.run(new Map());
    run.put({ type: "check", id: UNTOUCHED, ...found });
    const fault = faultIn(found, mustPass);
    if (fault) throw new Halt("EARLY_STOP", "check", `Before anything was changed, the check ${fault}`);
    return found;
  });
  await run.step(COMMAND_STEP, () => check.hash);
  return { type: "check", id: UNTOUCHED, ...result };
}

function faultIn(result: CommandResult, mustPass: boolean): string | undefined {
  if (result.timedOut) return `${checkInWords(result)}. Give it more time, or a command that ends by itself.`;
  if (NOT_STARTED.includes(result.exitCode ?? 0))
    return `could not be started. Mend the command, or install what it needs.`;
  if (mustPass && !result.passed)
    return `${checkInWords(result)}, so a failing test would prove nothing. Give a command that passes today.`;
  return undefined;
}

export function checkMaterial(result: CommandResult): string {
  return material("check", result.output, { command: result.command, outcome: checkInWords(result) });
}
