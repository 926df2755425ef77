import { posix } from "node:path";
import { indexBy } from "../run/index-by";
import type { Source } from "./source";

const MOST = { uses: 8, usedBy: 20 };
const QUOTED = /(?:\b(?:from|import|require|require_relative|include|load)\s*\(?\s*)["'<]([^"'>\n]+)["'>]/g;
const BARE = /^[ \t]*(?:pub )?(?:from|import|use|using|mod) ([^"'\n]*)$/gm;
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
  const byStem = indexBy(paths, (path) => [stemOf(path)]);
  const byName = indexBy(paths, (path) => [posix.basename(stemOf(path))]);

  for await (const { path, text } of source.scan()) {
    const isAlike = (other: string): boolean => posix.extname(other) === posix.extname(path);
    const quoted = [...text.matchAll(QUOTED)].flatMap(([, written = ""]) => {
      const meant = posix.join(posix.dirname(path), written).replace(/\/$/, "");
      if (graph.has(meant)) return meant;
      // In `./cart.service` the ending is part of the name, and in `./cart.js` it may stand for `.ts`.
      const [index, name] = written.startsWith(".") ? [byStem, meant] : [byName, posix.basename(written)];
      const named = index.get(name) ?? index.get(stemOf(name)) ?? [];
      return nearest(meant, named.filter(isAlike)) ?? nearest(meant, named) ?? [];
    });
    // Python, Rust and Java import by bare words, which can only mean files of their own language.
    const bare = [...text.matchAll(BARE)]
      .flatMap(([, words = ""]) => words.match(/\w+/g) ?? [])
      .flatMap(
        (word) =>
          nearest(path, byName.get(word)?.filter((other) => other !== path && isAlike(other)) ?? []) ?? [],
      );
    for (const other of new Set([...quoted, ...bare])) {
      if (other === path) continue;
      graph.get(path)?.uses.push(other);
      graph.get(other)?.usedBy.push(path);
    }
  }
  return graph;
}

/** The path by which others know a file. */
function stemOf(path: string): string {
  const { dir, name } = posix.parse(path);
  return posix.join(dir, FRONT_DOORS.includes(name) ? "" : name);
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
