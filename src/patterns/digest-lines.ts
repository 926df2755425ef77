import type { Digest, Thought } from "../run/thoughts";
import { shorten } from "../run/words";

export type Line = Digest["sections"][number]["lines"][number];

const MOST_LINES = 12;

/** A thought as a person would recognise it. */
export function gist({ id, content }: Thought, length = 90): string {
  return `“${shorten(content, length)}” (${id})`;
}

/** A thought in a suggestion, where the id matters most. */
export function named({ id, content }: Thought): string {
  return `${id} (${shorten(content, 40)})`;
}

export function line(text: string, ...thoughts: string[]): Line {
  return { text, thoughts };
}

/** By title. An empty section is left out, and a long one says how much it leaves out. */
export function sections(all: Record<string, Line[]>): Digest["sections"] {
  return Object.entries(all)
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => ({
      title,
      lines:
        lines.length > MOST_LINES
          ? [...lines.slice(0, MOST_LINES), line(`And ${lines.length - MOST_LINES} more`)]
          : lines,
    }));
}
