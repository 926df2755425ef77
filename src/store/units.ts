import { readFileSync } from "node:fs";
import * as z from "zod";
import { Reused } from "../run/events";
import { Look } from "../run/tree";
import { writeAtomically } from "./disk";
import { localPath } from "./layout";

/** Finished work that a later run can take over, if all that it looked at is still the same. */
const Kept = z.object({ work: Reused, looks: z.array(Look) });
export type Kept = z.infer<typeof Kept>;

export function saveUnit(root: string, key: string, kept: Kept): void {
  writeAtomically(localPath(root, "units", key), JSON.stringify(kept));
}

/** One that is missing or damaged is simply done again. */
export function loadUnit(root: string, key: string): Kept | undefined {
  try {
    return Kept.parse(JSON.parse(readFileSync(localPath(root, "units", key), "utf8")));
  } catch {
    return undefined;
  }
}
