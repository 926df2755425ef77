import { type Document, isNode, LineCounter, parseDocument } from "yaml";
import { FrontMatter } from "./front-matter";
import type { Preset, Verdict } from "./preset";

export class PresetError extends Error {
  constructor(file: string, line: number, cause: string) {
    super(`${file}:${line}: ${cause}`);
  }
}

/** cc-tree names its secondary reports after the verdicts that they hold. */
const VERDICT_OF_REPORT: Partial<Record<string, Verdict>> = {
  marginal: "kept",
  viable: "kept",
  refuted: "pruned",
  rejected: "pruned",
  pending: "blocked",
};

/** Reads Markdown with YAML front matter. Throws a `PresetError` with the line of the first fault. */
export function parsePreset(source: string, file: string): Preset {
  const text = source.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const [, yaml, body = ""] = /^(\s*---[ \t]*\n[\s\S]*?\n)---[ \t]*(?:\n|$)([\s\S]*)/.exec(text) ?? [];
  if (yaml === undefined) throw new PresetError(file, 1, "A preset begins with front matter, between two lines of ---.");

  const lineCounter = new LineCounter();
  const document = parseDocument(yaml, { lineCounter, prettyErrors: false });
  const [error] = document.errors;
  if (error) throw new PresetError(file, lineCounter.linePos(error.pos[0]).line, error.message);

  const { data: matter, error: invalid } = FrontMatter.safeParse(document.toJS());
  if (!matter) {
    const { path = [], message = "" } = invalid.issues[0] ?? {};
    throw new PresetError(file, lineCounter.linePos(offsetOf(document, path)).line, `${path.join(".")}: ${message}`);
  }

  const files: Preset["files"] = { advances: matter.output_artifacts.primary };
  for (const [name, report] of Object.entries(matter.output_artifacts.secondary)) {
    const verdict = VERDICT_OF_REPORT[name];
    if (verdict) files[verdict] = report;
  }
  return {
    name: matter.name,
    rootKind: matter.root_kind,
    subject: matter.subject_label,
    labels: matter.verdict_enum,
    dimensions: matter.score_dims.map(({ key, name, desc }) => ({ key, name, description: desc })),
    fields: matter.node_schema.map((key, index) => ({ key, description: commentAt(document, ["node_schema", index]) })),
    leadFields: matter.lead_fields,
    rootFields: Object.entries(matter.root_fields).map(([key, description]) => ({ key, description })),
    contextPaths: matter.context_paths,
    files,
    gates: matter.gates.map(({ when, at_most, at_least }) => ({ when, atMost: at_most, atLeast: at_least })),
    rankBy: matter.rank_by,
    severity: matter.severity,
    fixEdits: matter.fix_edits,
    conclusion: matter.conclusion,
    body: body.trim(),
  };
}

/** Of the value at a path or, if it is missing, of the nearest thing around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  const node = document.getIn(path, true);
  if (isNode(node) && node.range) return node.range[0];
  return path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0;
}

/** In cc-tree's format, a field's meaning is the comment beside it. */
function commentAt(document: Document, path: PropertyKey[]): string {
  const node = document.getIn(path, true);
  return (isNode(node) && node.comment?.replace(/\s+/g, " ").trim()) || "";
}
