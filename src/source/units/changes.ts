import type { Unit } from "../../run/coverage";
import { attempt, InputError } from "../../run/run";
import { decode, linesOf } from "../decode";
import { gitBytes } from "../git";
import { readText } from "../read";
import type { Source } from "../source";
import { hunksOf, rowsOf } from "./diff";

/** The unit's change as a unified diff (3 lines of context, only the hunks that touch its ranges), from the base's text to the pinned file. */
export async function diffOfUnit(
  source: Source,
  base: string | undefined,
  unit: Omit<Unit, "id">,
): Promise<string> {
  const { lines } = source.read(unit.path);
  const old = await linesAtBase(source.workspace.root, base, unit.was);
  const hunks = hunksOf(rowsOf(old ?? [], lines), unit.ranges);
  if (hunks.length === 0) return "";
  return [`--- ${old ? `a/${unit.was ?? ""}` : "/dev/null"}`, `+++ b/${unit.path}`, ...hunks, ""].join("\n");
}

/** `undefined` if the file is new, or if its old text may not be shown to a model, which comes to the same. */
export async function linesAtBase(
  root: string,
  base: string | undefined,
  was: string | undefined,
): Promise<string[] | undefined> {
  if (base === undefined || was === undefined) return undefined;
  const text = decode(await gitBytes(root, ["cat-file", "blob", `${base}:./${was}`]));
  if (text === undefined || attempt(() => readText(root, was, text)) instanceof InputError) return undefined;
  return linesOf(text);
}
