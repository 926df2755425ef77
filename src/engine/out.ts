// The folders that users name for reports. Naming an earlier run's folder resumes that run.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { metaOf, optionName } from "../methods/options";
import { methodNamed } from "../methods/table";
import type { Options, Request, Started } from "../run/events";
import { InputError } from "../run/run";
import { attempt } from "../source/read";
import { journalIds, readHeader } from "../store/journal";
import { folderOf } from "../views/tree/files";
import { RunFollower } from "./library";
import type { Changes } from "./resuming";

function treesIn(root: string): Started[] {
  return journalIds(root)
    .flatMap((id) => readHeader(root, id) ?? [])
    .filter(({ shape }) => shape === "tree");
}

export function runWrittenTo(root: string, folder: Options[string] | undefined): Started | undefined {
  return folder === undefined ? undefined : treesIn(root).find((header) => folderOf(header) === folder);
}

/** Earlier reports that lie among the user's files, where a later run would take old verdicts for evidence. */
export function strayReports(root: string): string[] {
  return treesIn(root)
    .filter((header) => !folderOf(header).startsWith(".specs/"))
    .flatMap(({ id }) => {
      const run = attempt(() => new RunFollower(root, id));
      return run instanceof InputError ? [] : [...run.state.written.keys()];
    })
    .filter((path) => existsSync(join(root, path)));
}

/** The options with which it goes on. Throws an `InputError` if the request is for other work than it was doing. */
export function changesFor({ id, request: before }: Started, now: Request): Changes {
  const subject = ({ method, text, target, context, coverage }: Request): string =>
    JSON.stringify([method, text, target, context, coverage?.label]);
  const declared = methodNamed(now.method).options;
  const isFixed = (key: string): boolean => metaOf(declared, key)?.given === "at_start";
  const changed = Object.keys(now.options).find(
    (key) => key !== "out" && isFixed(key) && !isDeepStrictEqual(now.options[key], before.options[key]),
  );
  if (changed !== undefined || subject(now) !== subject(before)) {
    throw new InputError(
      `That folder belongs to ${id}, which has another ${optionName(changed ?? "subject")}. Choose another folder, or ask for the same again.`,
    );
  }
  return { options: Object.fromEntries(Object.entries(now.options).filter(([key]) => !isFixed(key))) };
}
