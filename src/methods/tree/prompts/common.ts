import { MATERIAL } from "../../../agent/ground-rules";
import { material, paragraphs } from "../../../agent/material";
import { fileCitations, type Node } from "../../../run/records";
import { placeLabel } from "../../../run/words";
import { FRAMING_FIELD, VERDICT_FIELD } from "../child";

export const SETTING = `The owner of a project has asked for this review of their own work, in order to improve it.

${MATERIAL}`;

const openFields = ({ fields }: Node): [string, string][] =>
  Object.entries(fields).filter(([key]) => key !== VERDICT_FIELD && key !== FRAMING_FIELD);

/** A node as others see it: without its author's own verdict, or anything on where it came from. */
export function nodeMaterial(node: Node, attributes: Record<string, string> = {}): string {
  const fields = openFields(node);
  const citations = node.citations.map(
    (citation) =>
      `It cites ${citation.kind === "file" ? placeLabel(citation) : "the request"}:\n${citation.quote}`,
  );
  const edits = (node.edits ?? []).map((edit) => `It would replace ${placeLabel(edit)} with:\n${edit.after}`);
  const text = paragraphs(
    `title: ${node.title}`,
    ...fields.map(([key, value]) => `${key}: ${value}`),
    ...citations,
    ...edits,
  );
  return material(node.kind, text, attributes);
}

/** A node as a text for another tree to work from. Its places come first, the main one at their head. */
export function resultText(node: Node): string {
  const fields = openFields(node);
  return paragraphs(
    fileCitations(node).map(placeLabel).join(", "),
    node.title,
    ...fields.map(([key, text]) => `${key}: ${text}`),
  );
}
