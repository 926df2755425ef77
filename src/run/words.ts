import type { Place, LineRange } from "./citation";

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;
}

/** `root_cause` and `NOT-RECOMMENDED` become "Root cause" and "Not recommended". */
export function humanize(key: string): string {
  const words = key.replace(/[_-]+/g, " ").trim().toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** One line of at most `length` characters. */
export function shorten(text: string, length: number): string {
  const characters = Array.from(text.replace(/\s+/g, " ").trim());
  if (characters.length <= length) return characters.join("");
  return `${characters
    .slice(0, length - 1)
    .join("")
    .trimEnd()}…`;
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** `61-64`, or `61`. */
export function rangeLabel({ startLine, endLine }: LineRange): string {
  return startLine === endLine ? `${startLine}` : `${startLine}-${endLine}`;
}

/** `src/cart.ts:61-64` */
export function placeLabel(place: Place): string {
  return `${place.path}:${rangeLabel(place)}`;
}

export function dollars(amount: number): string {
  return amount > 0 && amount < 0.005 ? "<$0.01" : `$${amount.toFixed(2)}`;
}

/** Made on first use, as that takes several milliseconds. */
let numeric: Intl.Collator | undefined;

/** `P2` comes before `P10`. */
export function byId(a: string, b: string): number {
  return (numeric ??= new Intl.Collator("en", { numeric: true })).compare(a, b);
}

/** "A, B and C" */
export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** A score to two places. One that falls short of a whole number is never rounded up to it, as rules turn on those. */
export function twoPlaces(score: number): string {
  return (Number.isInteger(score) ? score : Math.min(score, Math.ceil(score) - 0.01)).toFixed(2);
}
