import * as z from "zod";
import type { Tool, ToolCall, ToolResult } from "../models/model";
import { InputError } from "../run/run";
import { shorten } from "../run/words";
import { MAX_LISTED } from "../source/listing";
import { workspacePath } from "../source/read";
import { listUnder, MAX_HITS, search } from "../source/search";
import type { Source } from "../source/source";
import { fileMaterial, material, paragraphs } from "./material";
import { jsonSchemaOf, readValue } from "./shape";

const PAGE = { characters: 16_000, lineLength: 2000, paths: 300 };

export interface RunnableTool extends Tool {
  run(source: Source, input: unknown): string | Promise<string>;
}

export function tool<Input>(
  name: string,
  description: string,
  schema: z.ZodType<Input>,
  run: (source: Source, input: Input) => string | Promise<string>,
): RunnableTool {
  return {
    name,
    description,
    parameters: jsonSchemaOf(schema),
    run(source, input) {
      const read = readValue(input, schema);
      if ("faults" in read) throw new InputError(read.faults.join("\n"));
      return run(source, read.value);
    },
  };
}

const folder = z
  .string()
  .optional()
  .describe("A folder or file to keep to. Leave it out for the whole workspace.");

/** No tool writes to a disk, runs a command or leaves the workspace. */
export const READ_TOOLS = [
  tool(
    "read_file",
    "Read a file of the workspace, with line numbers. A long file comes a page at a time.",
    z.object({ path: z.string(), startLine: z.int().optional(), endLine: z.int().optional() }),
    (source, input) => {
      const { path, lines } = source.read(input.path);
      const startLine = Math.max(1, input.startLine ?? 1);
      const last = Math.min(lines.length, Math.max(startLine, input.endLine ?? Infinity));
      if (startLine > last) return `${path} has ${lines.length} lines.`;
      const shown = lines.map((line) =>
        line.length > PAGE.lineLength ? `${line.slice(0, PAGE.lineLength)}…` : line,
      );
      let endLine = startLine;
      for (let size = 0; endLine < last && size < PAGE.characters; endLine++)
        size += (shown[endLine - 1]?.length ?? 0) + 8;
      return paragraphs(
        fileMaterial({ path, lines: shown }, { startLine, endLine }),
        endLine < last && `The page ends here. For more, read again from line ${endLine + 1}.`,
      );
    },
  ),
  tool(
    "search",
    "Find the lines that contain a text, in any letter case. It is plain text, not a pattern. Dependencies and what git ignores are not searched.",
    z.object({ text: z.string().min(1), path: folder }),
    async (source, { text, path = "" }) => {
      const hits = await search(source, text, workspacePath(source.workspace.root, path));
      return paragraphs(
        material(
          "matches",
          hits.map((hit) => `${hit.path}:${hit.line}| ${shorten(hit.text, 200)}`).join("\n") || "None.",
        ),
        hits.length === MAX_HITS && "There may be more. Narrow the text or the path.",
        (await source.list()).length === MAX_LISTED &&
          `Only the first ${MAX_LISTED} files of the workspace are searched.`,
      );
    },
  ),
  tool(
    "list_files",
    "List the workspace's files.",
    z.object({ path: folder }),
    async (source, { path = "" }) =>
      listingMaterial(await listUnder(source, workspacePath(source.workspace.root, path)), PAGE.paths),
  ),
];

/** As a model is told of them. */
export function declared(tools: RunnableTool[]): Tool[] {
  return tools.map(({ name, description, parameters }) => ({ name, description, parameters }));
}

export function listingMaterial(paths: string[], limit: number): string {
  const more = paths.length > limit ? [`… and ${paths.length - limit} more`] : [];
  return material("files", [...paths.slice(0, limit), ...more].join("\n") || "None.");
}

export async function runTool(
  source: Source,
  { id, name, input }: ToolCall,
  tools = READ_TOOLS,
): Promise<ToolResult> {
  try {
    const found = tools.find((candidate) => candidate.name === name);
    if (!found)
      throw new InputError(`There is no tool ${name}. There are: ${tools.map((t) => t.name).join(", ")}.`);
    return { id, text: await found.run(source, input), isError: false };
  } catch (error) {
    if (error instanceof InputError) return { id, text: error.message, isError: true };
    throw error;
  }
}
