import * as z from "zod";
import type { Edits } from "../source/edits";
import { type RunnableTool, tool } from "./tools";

const path = z.string().describe("The file's path in the workspace.");

/** They change a copy of the files that lives in memory. */
export function editTools(edits: Edits): RunnableTool[] {
  const done =
    <Input>(edit: (input: Input) => void) =>
    (_: unknown, input: Input): string => {
      edit(input);
      return "Done.";
    };
  return [
    tool(
      "edit_file",
      "Replace a stretch of a file. The old text must be in it exactly once, character for character and without line numbers.",
      z.object({ path, old: z.string(), new: z.string() }),
      done((replacement) => edits.replace(replacement)),
    ),
    tool(
      "write_file",
      "Create a file, or replace the whole of one.",
      z.object({ path, content: z.string() }),
      done((input) => edits.write(input.path, input.content)),
    ),
    tool(
      "delete_file",
      "Delete a file.",
      z.object({ path }),
      done((input) => edits.remove(input.path)),
    ),
  ];
}
