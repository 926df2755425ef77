import type { RunEvent } from "../run/events";
import type { Pin } from "../run/records";
import { attempt, InputError } from "../run/run";
import { decode } from "../source/decode";
import { Source } from "../source/source";
import { readOtherFile } from "../store/other-files";
import { hashOf } from "../text/hash";
import { pathsMentioned } from "../views/imported/mentioned";
import { type Imported, importedRun } from "../views/imported/run";

/** A run that has no journal, read from its files. */
export function importRun(root: string, id: string, files: string[]): Imported {
  return importedRun(id, files, (path) =>
    attempt(() => {
      const text = decode(readOtherFile(root, path));
      if (text === undefined) throw new InputError("it is a binary file");
      return text;
    }),
  );
}

/** Its events, with a pin for each file that its prose points into. No copy is kept: reading a run writes nothing. */
export function importWithLinks(root: string, id: string, files: string[]): RunEvent[] {
  const { events, state } = importRun(root, id, files);
  const pins: Pin[] = [];
  const source = new Source(
    { root },
    {
      load: () => undefined,
      save: ({ path, text, lines }) =>
        pins.push({ type: "pin", path, hash: hashOf(text), lines: lines.length }),
    },
  );
  for (const path of pathsMentioned(state)) attempt(() => source.read(path));
  return events.toSpliced(1, 0, ...pins);
}
