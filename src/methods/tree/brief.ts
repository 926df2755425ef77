import type { AgentRun } from "../../agent/agent-run";
import { outputRoom } from "../../agent/ask";
import type { Quotable } from "../../agent/answer-parts";
import { CHARS_PER_TOKEN, fileMaterial, material, paragraphs } from "../../agent/material";
import { listingMaterial } from "../../agent/tools";
import type { Preset } from "../../presets/preset";
import type { LineRange } from "../../run/citation";
import type { Request, Target } from "../../run/events";
import { Halt, InputError } from "../../run/run";
import { REQUEST } from "../../source/cite";
import { recentCommits } from "../../source/git";
import { textAt } from "../../source/quote";
import { attempt } from "../../source/read";
import { likelyFiles } from "../../source/search";
import { type SourceFile, within } from "../../source/source";
import { rangesOf, targetLabel } from "../../source/target";
import { AUTHOR } from "./prompts/author";

/** In characters. Every call pays for these, so context is bounded even when the window is not. */
const ROOM = { wholeFile: 80_000, context: 30_000, smallContext: 2500, instructions: 9000 };
const LINES_AROUND = 80;
const MAX_QUOTABLE = 300;

/** What the run found around its subject when it began. */
export interface Surroundings {
  /** Files that are likely to matter, likeliest first. */
  related: string[];
  listing: string;
  commits: string;
}

export async function survey(
  { source }: AgentRun,
  preset: Preset,
  { text = "", target }: Request,
): Promise<Surroundings> {
  const file = target && source.read(target.path);
  const selected = target && file ? rangesOf(target, file).map((range) => textAt(file.lines, range)) : [];
  const paths = await source.list();
  const documents = preset.contextPaths.flatMap((path) => within(paths, path).slice(-3));
  const likely = await likelyFiles(source, [text, target?.path, ...selected].join("\n"), 8);
  const related = [...likely.slice(0, 3), ...documents, ...likely.slice(3)];
  const commits = target ? await recentCommits(source.workspace.root, target.path, 20) : "";
  return { related, listing: listingMaterial(paths, 100), commits };
}

/** The source that every step is given up front, fitted to the smallest window. What is left out is stated. */
export function sourceBrief(run: AgentRun, target: Target | undefined, around: Surroundings): string {
  const models = [run.models.balanced, run.models.deep];
  const windows = models.map(
    (model) => (model.window - outputRoom(model, AUTHOR.maxTokens)) * CHARS_PER_TOKEN,
  );
  const room = Math.min(...windows) - ROOM.instructions;
  const subject = target ? targetMaterial(run, target, room) : "";

  const small = models.some((model) => model.small);
  let left = Math.min(room - subject.length, small ? ROOM.smallContext : ROOM.context);
  const fits = (text: string): boolean => text.length <= left && (left -= text.length) >= 0;
  const related = [...new Set(around.related)].flatMap((path) => {
    if (path === target?.path) return [];
    const file = attempt(() => run.source.read(path));
    return file instanceof InputError ? [] : { path, text: fileMaterial(file) };
  });
  const shown = related.filter(({ text }) => fits(text));
  const canRead = models.every((model) => model.tools);
  if (!canRead) {
    const seen = [target?.path ?? [], shown.map(({ path }) => path)].flat().join(", ") || "no file";
    run.put({ type: "notice", text: `The model cannot read files by itself, and was shown only: ${seen}.` });
  }
  const extras = [around.commits && material("recent_commits", around.commits), canRead && around.listing];
  return paragraphs(
    subject,
    ...shown.map(({ text }) => text),
    ...extras.filter((text) => text && fits(text)),
  );
}

/** The whole file if it is of a modest size, else the selected lines with what fits around them. */
function targetMaterial(run: AgentRun, target: Target, room: number): string {
  const file = run.source.read(target.path);
  const whole = fileMaterial(file);
  if (whole.length <= Math.min(room, ROOM.wholeFile)) return whole;
  for (const margin of [LINES_AROUND, 0]) {
    const text = paragraphs(
      ...rangesOf(target, file).map((range) => fileMaterial(file, widen(range, margin, file))),
    );
    if (text.length <= room) return text;
  }
  const message = `${targetLabel(target)} is too long for the model's window. Start again with fewer lines, or resume with a model that has a larger one.`;
  throw new Halt("EARLY_STOP", "too_large", message);
}

function widen({ startLine, endLine }: LineRange, margin: number, { lines }: SourceFile): LineRange {
  return { startLine: Math.max(1, startLine - margin), endLine: Math.min(lines.length, endLine + margin) };
}

/** The lines of the subject that say something, if they are few enough to offer as a choice. */
export function quotableIn({ source }: AgentRun, { target, text = "" }: Request): Quotable | undefined {
  if (!target) return { path: REQUEST, startLine: 1, endLine: 1, lines: [text.trim().slice(0, 200)] };
  const file = source.read(target.path);
  const ranges = rangesOf(target, file);
  const all = ranges.flatMap((range) => textAt(file.lines, range).split("\n"));
  const [first, ...rest] = new Set(
    all.map((line) => line.trim()).filter((line) => /\w{3}/.test(line) && line.length < 200),
  );
  if (!first || rest.length >= MAX_QUOTABLE) return undefined;
  const startLine = Math.min(...ranges.map((range) => range.startLine));
  const endLine = Math.max(...ranges.map((range) => range.endLine));
  return { path: file.path, startLine, endLine, lines: [first, ...rest] };
}
