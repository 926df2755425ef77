// The commands that the user may want to type next.
import type { RunState } from "../run/state";
import { flagOf, type Flags, modelFlagsOf } from "./flags";

function quoted(value: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
}

export function commandFor(name: string, { header }: RunState, flags: object): string {
  const given = Object.entries(flags).flatMap(([key, value]) =>
    value ? `${flagOf(key)} ${quoted([value as string | number | string[]].flat().join())}` : [],
  );
  return ["coppice", name, quoted(header.id), ...given].join(" ");
}

/** The model's flags and the check are repeated, since neither an endpoint nor a command is taken from a journal. */
export function resumeCommand(state: RunState, flags: Flags): string {
  const { header, end } = state;
  const { workspace, checkTimeout } = flags;
  const check = end?.failure?.reason === "check" ? undefined : flags.check;
  const remedy = {
    check: "--check <command>",
    budget: "--budget <more>",
    max_calls: "--max-calls <more>",
    language_mismatch: `--lang ${quoted(String(header.request.options.lang ?? "en"))}`,
  }[end?.failure?.reason ?? ""];
  const answer = end?.question && `--answer "${end.question.choice?.suggested.join(" ") ?? "…"}"`;
  const needed = answer ?? remedy ?? (end?.offer && flagOf(end.offer.option));
  const kept = { workspace, check, checkTimeout, ...modelFlagsOf(flags) };
  return [commandFor("resume", state, kept), needed].filter(Boolean).join(" ");
}
