import { linesIn } from "./markdown";

const FENCE = /^(`{3,}|~{3,})[\w ]*$/;
const CLOSING_FENCE = /^(`{3,}|~{3,})\s*$/;
const RULE = /^-{3,}\s*$/;
const KEY = /^\s*["']?\w[\w -]{0,100}["']?\s*:(\s|$)/;

const isEdge = (line: string): boolean => RULE.test(line) || FENCE.test(line);

/**
 * A preset's front matter, with every line where it was, and its body.
 * A title before them is dropped, and so is a code fence round the front matter or round both.
 */
export function splitPreset(source: string): { matter: string; body: string } | undefined {
  const lines = linesIn(source);
  const after = (start: number, test: (line: string) => boolean): number =>
    start < 0 ? -1 : lines.findIndex((line, at) => at > start && test(line));
  const firstKey = after(lines.findIndex(isEdge), (line) => KEY.test(line));
  const close = after(firstKey, isEdge);
  if (close < 0) return undefined;
  const open = lines.findLastIndex((line, at) => at < firstKey && isEdge(line));
  const matter = "\n".repeat(open + 1) + lines.slice(open + 1, close).join("\n");

  const inFence = lines.slice(0, close + 1).filter((line) => FENCE.test(line)).length % 2 === 1;
  const rest = lines
    .slice(close + 1)
    .join("\n")
    .trim()
    .split("\n");
  const end = inFence ? rest.findLastIndex((line) => CLOSING_FENCE.test(line)) : -1;
  const body = end < 0 ? rest : CLOSING_FENCE.test(rest[0] ?? "") ? rest.slice(1) : rest.slice(0, end);
  return { matter, body: body.join("\n").trim() };
}
