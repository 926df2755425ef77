import { posix } from "node:path";
import type { Unit } from "../../run/coverage";
import { hashOf } from "../../text/hash";
import { slug } from "../../text/slug";

const MAX_LETTERS = 24;
const DIGITS = 4;

/** Units that would share an id all get longer ones, so that none depends on their order. */
export function withIds(parts: Omit<Unit, "id">[]): Unit[] {
  const named = parts.map((part) => {
    const hash = hashOf(`${part.path}:${part.ranges[0]?.startLine ?? 1}`);
    return { part, hash, id: `${slug(posix.parse(part.path).name, MAX_LETTERS)}-` };
  });
  for (let clashing = named, from = 0, to = DIGITS; clashing.length > 0; from = to, to += 2) {
    const uses = new Map<string, number>();
    for (const unit of clashing) {
      unit.id += unit.hash.slice(from, to);
      uses.set(unit.id, (uses.get(unit.id) ?? 0) + 1);
    }
    clashing = clashing.filter(({ id, hash }) => uses.get(id) !== 1 && to < hash.length);
  }
  return named.map(({ id, part }) => ({ id, ...part }));
}
