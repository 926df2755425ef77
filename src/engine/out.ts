// Naming an earlier run's folder as the output resumes that run.
import { isDeepStrictEqual } from "node:util";
import { metaOf, optionName } from "../methods/options";
import { methodNamed } from "../methods/table";
import type { Options, Request, Started } from "../run/events";
import { InputError } from "../run/run";
import { journalIds, readHeader } from "../store/journal";
import { folderOf } from "../views/tree/files";
import type { Changes } from "./resuming";

export function runWrittenTo(root: string, folder: Options[string] | undefined): Started | undefined {
  if (folder === undefined) return undefined;
  return journalIds(root)
    .flatMap((id) => readHeader(root, id) ?? [])
    .find((header) => header.shape === "tree" && folderOf(header) === folder);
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
