import { MATERIAL } from "../../agent/ground-rules";
import { material, paragraphs } from "../../agent/material";
import { shorten } from "../../run/words";

/** Enough of a request to tell what kind it is. */
const LENGTH = 4000;

export const ROUTER = paragraphs(
  `You pick the way in which a request about a project is to be worked on. You do none of the work. Go by what the owner wants to have at the end: a list of faults, a choice among options, ideas, a mark, or changed code.`,
  MATERIAL,
  "Your answer is one JSON object.",
);

export function routerPrompt(
  text: string,
  files: string[],
  ways: { name: string; summary: string }[],
): string {
  return paragraphs(
    material("ways", ways.map(({ name, summary }) => `${name}: ${summary}`).join("\n")),
    material("request", shorten(text, LENGTH)),
    files.length > 0 && material("files_named", files.join("\n")),
  );
}
