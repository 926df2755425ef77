import type { RunState } from "../run/state";
import { plural, shorten } from "../run/words";
import { nameOf } from "./contest/boards";
import { type Box, boxesOf, type Look } from "./mermaid/boxes";

/** Mermaid's own limits, less room for the first lines and the note. */
const MOST_EDGES = 500;
const MOST_CHARACTERS = 50_000 - 1000;

/** Most important first. The shapes differ too, so that colour is not the only sign. */
const LOOKS: Record<Look, [open: string, close: string, style: string]> = {
  advances: ["[[", "]]", "stroke:#2da44e,stroke-width:3px"],
  kept: ["[", "]", "stroke:#bf8700,stroke-width:2px"],
  blocked: ["{{", "}}", "stroke:#cf222e"],
  open: ["[/", "/]", "stroke:#0969da"],
  root: ["([", "])", "stroke-width:2px"],
  pruned: ["(", ")", "fill:none,stroke:#8c959f"],
  merged: [">", "]", "fill:none,stroke:#8c959f,stroke-dasharray:3"],
};

/** A run as a flowchart. If it is more than Mermaid will draw, the least important nodes are left out. */
export function mermaidOf(state: RunState): string {
  const importance = ({ look }: Box): number => Object.keys(LOOKS).indexOf(look);
  const boxes = boxesOf(state);
  // Ids may hold dots and dashes, or be one of Mermaid's words.
  const names = new Map(boxes.map(({ node }, index) => [node.id, `n${index}`]));
  const parts = new Map(boxes.map((box) => [box.node.id, partOf(state, box, names)]));

  const shown = new Set<string>();
  let [edges, characters] = [0, 0];
  for (const { node } of boxes.toSorted(
    (a, b) => importance(a) - importance(b) || (b.score ?? 0) - (a.score ?? 0),
  )) {
    // A set's loop also visits what is added during it, so this gathers all that the node hangs from.
    const needed = new Set(shown.has(node.id) ? [] : [node.id]);
    for (const id of needed) {
      const { text = "", needs = [] } = parts.get(id) ?? {};
      for (const other of needs) if (!shown.has(other)) needed.add(other);
      edges += needs.length;
      characters += text.length + 1;
    }
    if (edges > MOST_EDGES || characters > MOST_CHARACTERS) break;
    for (const id of needed) shown.add(id);
  }

  const leftOut = boxes.length - shown.size;
  const note =
    boxes.length === 0 ? "No nodes" : leftOut > 0 && `${plural(leftOut, "less important node")} left out`;
  return [
    "flowchart LR",
    ...[...parts].flatMap(([id, { text }]) => (shown.has(id) ? text : [])),
    ...(note ? [`  note["${note}"]`] : []),
    ...Object.entries(LOOKS).map(([look, [, , style]]) => `  classDef ${look} ${style}`),
  ].join("\n");
}

/** A node's lines, and the nodes at the other ends of its edges. */
function partOf(
  state: RunState,
  { node, look, words }: Box,
  names: Map<string, string>,
): { text: string; needs: string[] } {
  const name = (id: string): string => names.get(id) ?? "";
  const known = (id: string | undefined): string[] => (id !== undefined && names.has(id) ? [id] : []);
  const from = known(node.parentId ?? state.scopes.get(node.id)?.from);
  const into = known(state.rulings.get(node.id)?.mergedInto);
  const title =
    look === "root" || node.title === nameOf(node) ? node.title : `${nameOf(node)} · ${node.title}`;
  const label = [title, words.filter(Boolean).join(" · ")].map(literal).filter(Boolean).join("<br>");
  const [open, close] = LOOKS[look];
  const lines = [
    `  ${name(node.id)}${open}"${label || " "}"${close}:::${look}`,
    ...from.map((id) => `  ${name(id)} --> ${name(node.id)}`),
    ...into.map((id) => `  ${name(node.id)} -.-> ${name(id)}`),
  ];
  return { text: lines.join("\n"), needs: [...from, ...into] };
}

/** Even in quotes, Mermaid acts on HTML, Markdown, `%%`, `$$` and "direction LR". An entity is always text. */
function literal(text: string): string {
  return shorten(text.replace(/\p{Cc}/gu, " "), 100).replace(
    /[^\p{L}\p{M}\p{N} ,.'/?·…-]|(?<=direction) /gu,
    (character) => `#${character.codePointAt(0) ?? 32};`,
  );
}
