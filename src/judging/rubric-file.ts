import { type Document, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import * as z from "zod";
import { Importance } from "../run/contest";
import { InputError, messageOf } from "../run/run";
import type { Draft } from "./specification";

const MAX_BYTES = 256 * 1024;
const TOP = "evaluation_specification";

const text = z
  .union([z.string(), z.number()], "must be given, as text")
  .transform((value) => String(value).trim());
const filled = text.pipe(z.string().min(1, "must not be empty"));
const word = (value: unknown): unknown => (typeof value === "string" ? plainKey(value) : value);
const list = <T extends z.ZodType>(item: T): z.ZodArray<T> => z.array(item, "must be a list");
const meanings = z.record(z.string(), text, "must give a meaning for each score").nullish();

const weight = text
  .pipe(z.string().regex(/^(\d{1,6}([.,]\d+)?|[.,]\d+)\s*%?$/, "must be a number, such as 0.25, 25 or 25%"))
  .transform((given) => Number.parseFloat(given.replace(",", ".")) / (given.endsWith("%") ? 100 : 1));

const Rubric = z.object(
  {
    metadata: z.object({ user_prompt: text.optional(), artifact_type: text.optional() }).nullish(),
    checklist: list(
      z.object({
        id: text.optional(),
        question: filled,
        category: z.preprocess(word, text).optional(),
        importance: z.preprocess(
          word,
          z.enum(Importance.options, "must be essential, important, optional or pitfall"),
        ),
        rationale: text.optional(),
      }),
    ).nullish(),
    rubric_dimensions: list(
      z.object({
        name: filled,
        description: text.default(""),
        scale: text.pipe(z.string().regex(/^1\D+5$/, "must be 1-5")).optional(),
        weight,
        instruction: text.optional(),
        score_definitions: meanings,
        anchors: meanings,
      }),
    ).refine(
      (dimensions) => dimensions.some((each) => each.weight >= 0.001),
      "needs a dimension with a weight above 0",
    ),
  },
  "must hold rubric_dimensions",
);

/** Reads a specification that a user has written or kept. Throws an `InputError` with the line of the first fault. */
export function parseRubric(source: string, file: string): Draft {
  if (Buffer.byteLength(source) > MAX_BYTES)
    throw new InputError(`${file} is larger than the limit of 256 KB.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(yamlIn(source), { lineCounter, prettyErrors: false });
  const fault = (offset: number, cause: string): InputError =>
    new InputError(`${file}:${Math.max(1, lineCounter.linePos(offset).line)}: ${cause}`);
  const [error] = document.errors;
  if (error) throw fault(error.pos[0], error.message);

  visit(document, {
    Pair(_, { key }) {
      if (isScalar(key) && typeof key.value === "string") key.value = plainKey(key.value);
    },
  });
  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    throw fault(0, messageOf(cause));
  }
  const wrapped = document.has(TOP);
  const { data, error: invalid } = Rubric.safeParse(
    wrapped ? (value as Record<string, unknown>)[TOP] : value,
  );
  if (!data) {
    const { path = [], message = "" } = invalid.issues[0] ?? {};
    const name = path.findLast((step) => typeof step === "string") ?? "The rubric";
    throw fault(offsetOf(document, wrapped ? [TOP, ...path] : path), `${name} ${message}.`);
  }

  const weights = onOneScale(data.rubric_dimensions.map((dimension) => dimension.weight));
  return {
    metadata: data.metadata ?? {},
    checklist: (data.checklist ?? []).map((item, index) => ({ ...item, id: item.id ?? `${index + 1}` })),
    rubric_dimensions: data.rubric_dimensions.map(({ anchors, score_definitions, ...dimension }, index) => ({
      ...dimension,
      weight: weights[index] ?? 0,
      score_definitions: score_definitions ?? anchors ?? undefined,
    })),
  };
}

function plainKey(key: string): string {
  return key
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

/** Without a title or a fence around it, but with every line where it was. */
function yamlIn(source: string): string {
  const lines = source.split("\n");
  const first = lines.findIndex((line) =>
    /^\s*["'{]*(evaluation|rubric|checklist|metadata)[\w -]*["']?:/i.test(line),
  );
  const fence = lines.findIndex((line, index) => index > first && /^(```|~~~|---\s*$)/.test(line));
  const isJson = source.trimStart().startsWith("{");
  return lines
    .slice(0, fence < 0 ? undefined : fence)
    .map((line, index) => (index < first && !isJson ? "" : line))
    .join("\n");
}

/** `0.4`, `35` and `25%` may stand in one file. Where reading 35 as 35% makes the weights whole, that is what is meant. */
function onOneScale(weights: number[]): number[] {
  const shares = weights.map((each) => (each > 1 ? each / 100 : each));
  return Math.abs(shares.reduce((sum, share) => sum + share) - 1) < 0.011 ? shares : weights;
}

/** Of the value at a path or, if it is missing, of the nearest thing around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}
