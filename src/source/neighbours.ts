import { posix } from "node:path";
import type { Source } from "./source";

const MOST = { uses: 8, usedBy: 20 };
const QUOTED = /(?:\b(?:from|import|require|require_relative|include|load)\s*\(?\s*)["'<]([^"'>\n]+)["'>]/g;
const BARE = /^[ \t]*(?:pub |from |import |use |using |mod )[^"'\n{(]*$/gm;
/** A file with one of these names is known by its folder's. */
const FRONT_DOORS = ["index", "mod", "__init__"];

/** The files that a file imports, and those that import it, as far as their names tell. */
export interface Neighbours {
  uses: string[];
  usedBy: string[];
}

/** By the listing that it was made from. */
const graphs = new WeakMap<string[], Promise<Map<string, Neighbours>>>();

export async function neighboursOf(source: Source, path: string): Promise<Neighbours> {
  const paths = await source.list();
  const graph = graphs.get(paths) ?? graphOf(source, paths);
  graphs.set(paths, graph);
  const { uses = [], usedBy = [] } = (await graph).get(path) ?? {};
  const neighbours = { uses: uses.slice(0, MOST.uses), usedBy: usedBy.slice(0, MOST.usedBy) };
  source.note?.(["neighbours", path], neighbours);
  return neighbours;
}

async function graphOf(source: Source, paths: string[]): Promise<Map<string, Neighbours>> {
  const graph = new Map(paths.map((path): [string, Neighbours] => [path, { uses: [], usedBy: [] }]));
  const byName = new Map<string, string[]>();
  for (const path of paths) byName.get(nameOf(path))?.push(path) ?? byName.set(nameOf(path), [path]);

  for await (const { path, text } of source.scan()) {
    const imported = importsIn(text).flatMap((written) => {
      const meant = posix.join(posix.dirname(path), written);
      const name = nameOf(written.startsWith(".") ? meant : written);
      return nearest(meant, byName.get(name)?.filter((other) => other !== path) ?? []) ?? [];
    });
    for (const other of new Set(imported)) {
      graph.get(path)?.uses.push(other);
      graph.get(other)?.usedBy.push(path);
    }
  }
  return graph;
}

/** Paths in quotes, as in JavaScript and C, and the words of an import that has none, as in Python, Rust and Java. */
function importsIn(text: string): string[] {
  const quoted = [...text.matchAll(QUOTED)].map(([, written = ""]) => written);
  return [...quoted, ...(text.match(BARE) ?? []).flatMap((line) => line.match(/\w+/g)?.slice(1) ?? [])];
}

function nameOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return FRONT_DOORS.includes(name) ? posix.basename(dir) : name;
}

/** The one whose path begins most like it. */
function nearest(path: string, candidates: string[]): string | undefined {
  const shared = (other: string): number => {
    let length = 0;
    while (length < path.length && path[length] === other[length]) length++;
    return length;
  };
  return candidates.reduce(
    (best, other) => (shared(other) > shared(best ?? "") ? other : best),
    candidates[0],
  );
}
