import type { AgentRun } from "../../agent/agent-run";
import { material } from "../../agent/material";
import { type Check, type CommandResult, UNTOUCHED } from "../../run/change";
import { Halt } from "../../run/run";
import type { Changes } from "../../source/patch";
import { checkInWords } from "../../views/change/work";

/** What a shell exits with when it cannot start a command. */
const NOT_STARTED = [126, 127, 9009];

/** Runs the user's command once on the workspace with these changes. Nothing comes of it if they gave none. */
export async function checkOf(run: AgentRun, id: string, changes: Changes): Promise<Check | undefined> {
  const { check } = run;
  if (!check) return undefined;
  return { type: "check", id, ...(await run.step(`${id}/check`, () => check.run(changes))) };
}

/** Runs it before anything is changed or spent. If no change could be told by it, the run stops, and a resume may bring another. */
export async function checkUntouched(run: AgentRun, { mustPass = false } = {}): Promise<Check | undefined> {
  const { check } = run;
  if (!check) return undefined;
  const { hash, ...result } = await run.step(`${UNTOUCHED}/check`, async () => {
    const found = await check.run(new Map());
    run.put({ type: "check", id: UNTOUCHED, ...found });
    const fault = faultIn(found, mustPass);
    if (fault) throw new Halt("EARLY_STOP", "check", `Before anything was changed, the check ${fault}`);
    return { ...found, hash: check.hash };
  });
  // One command's failure and another's pass would say nothing of the change between them.
  if (hash !== check.hash)
    throw new Halt(
      "EARLY_STOP",
      "check",
      `This run's check is "${result.command}". Give that again, or start a new run.`,
    );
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
