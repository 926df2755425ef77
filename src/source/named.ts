import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../run/run";
import { decode } from "./decode";

/** A file that the user has named as an input, such as a task or a rubric. It may lie anywhere, unlike those that models read. */
export function readNamed(file: string, from: string): string {
  const path = resolve(from, file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${file}.`);
  const text = decode(readFileSync(path));
  if (text === undefined) throw new InputError(`${file} is not text.`);
  return text;
}
