import { isAbsolute, join, relative, sep } from "node:path";

/** Where each original folder is in the copy. A folder that is reached through a link has two names. */
export type Moves = Map<string, string>;

export function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function movedPath(moves: Moves, path: string): string | undefined {
  const move = [...moves].find(([from]) => isWithin(from, path));
  return move && join(move[1], relative(move[0], path));
}

/** Replaces each mention of these folders, but not of another whose name only begins or ends the same. */
export function replaceFolders(
  text: string,
  folders: Iterable<string>,
  replace: (folder: string, slash: string) => string,
): string {
  const names = [...folders].sort((a, b) => b.length - a.length);
  const any = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pattern = String.raw`(?<=^|[^\p{L}\p{N}_.-]|(?:^|\s)-[A-Za-z])(${any})(?![\p{L}\p{N}_-]|\.[\p{L}\p{N}])([\\/]?)`;
  return text.replace(new RegExp(pattern, "gu"), (_, folder: string, slash: string) =>
    replace(folder, slash),
  );
}

export function movedText(moves: Moves, text: string): string {
  const spellings = new Map(
    [...moves].flatMap(([from, to]) =>
      [sep, "/", sep === "/" ? sep : "\\\\"].map((mark) => [
        from.replaceAll(sep, mark),
        to.replaceAll(sep, mark),
      ]),
    ),
  );
  return replaceFolders(text, spellings.keys(), (folder, slash) => (spellings.get(folder) ?? folder) + slash);
}
