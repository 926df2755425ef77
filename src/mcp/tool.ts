import type { ToolAnnotations } from "@modelcontextprotocol/sdk/types.js";
import type * as z from "zod";

/** A tool's side of one call. */
export interface Call {
  /** The client has cancelled it. */
  signal: AbortSignal;
  /** Does nothing unless the client has asked for progress. */
  report(message: string): void;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  /** What clients are shown. What they send is read more forgivingly. */
  input: Input;
  output?: z.ZodObject;
  /** Whatever it throws is the tool's error. */
  call(input: z.output<Input>, call: Call): object | Promise<object>;
}

export function tool<Input extends z.ZodObject>(declared: Tool<Input>): Tool {
  return declared;
}

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };
/** It adds to a run under `.specs/`, and nothing leaves the machine. */
export const RECORDS: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: false,
  idempotentHint: false,
  openWorldHint: false,
};
/** It also sends code to the user's model, and spends their money. */
export const SPENDS: ToolAnnotations = { ...RECORDS, openWorldHint: true };
