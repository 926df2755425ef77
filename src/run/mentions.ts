import type { Place } from "./citation";
import { baseName } from "./words";

/** A `file:line` in prose. */
export interface Mention extends Place {
  /** Where it begins in the prose. */
  index: number;
  /** The file as the prose names it, which may be only the end of its path. */
  name: string;
  text: string;
}

const LINES = /:(\d+)(?:[-–](\d+))?/g;
/** What comes before a name shows that it is only the tail of another. Scripts that use no spaces show nothing. */
const PART_OF_A_NAME = /(?:[\p{Cased}\p{N}_.@-]|(?<!(?:^|[^.\w])\.)\/)$/u;

/** The mentions of these files. A path may hold any character, so the prose is held against the known ones. */
export function mentionsIn(prose: string, paths: string[]): Mention[] {
  return [...prose.matchAll(LINES)].flatMap(({ 0: lines, 1: start, 2: end = start, index }) => {
    const file = namedAtEnd(prose.slice(0, index), paths);
    if (!file) return [];
    return {
      ...file,
      startLine: Number(start),
      endLine: Number(end),
      index: index - file.name.length,
      text: file.name + lines,
    };
  });
}

/** A short name counts only if it can mean just one file. */
function namedAtEnd(text: string, paths: string[]): { name: string; path: string } | undefined {
  const named = paths.flatMap((path) => {
    if (!text.endsWith(baseName(path))) return [];
    const names = path.split("/").map((_, folders, parts) => parts.slice(folders).join("/"));
    const name = names.find((each) => text.endsWith(each));
    return name && !PART_OF_A_NAME.test(text.slice(0, -name.length).slice(-3)) ? { name, path } : [];
  });
  const longest = named.filter(({ name }) => named.every((other) => other.name.length <= name.length));
  return longest.length === 1 ? longest[0] : longest.find(({ name, path }) => name === path);
}
