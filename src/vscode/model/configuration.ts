import { ConfigurationTarget, workspace } from "vscode";
import * as z from "zod";
import { InputError } from "../../run/run";

const text = z
  .string()
  .nullish()
  .transform((value) => value?.trim() || undefined);
const optional = (number: z.ZodNumber): z.ZodType<number | undefined> =>
  number.nullish().transform((value) => value ?? undefined);

/** The settings under `coppice.`. VS Code only warns of a wrong value, so they are checked here. */
export const Configuration = z.object({
  provider: text,
  model: text,
  baseUrl: text,
  budget: optional(z.number().positive()),
  maxCalls: optional(z.int().positive()),
  concurrency: optional(z.int().positive()),
  review: z.boolean().optional(),
});
export type Configuration = z.infer<typeof Configuration>;

export function readConfiguration(): Configuration {
  const parsed = Configuration.safeParse(workspace.getConfiguration().get("coppice"));
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message }) => `coppice.${path.join(".")} (${message})`);
  throw new InputError(`Put this setting right, or remove it: ${faults.join(", ")}.`);
}

export type ModelConfiguration = Record<"provider" | "model" | "baseUrl", string | undefined>;

export async function saveModel(model: ModelConfiguration): Promise<void> {
  for (const [name, value] of Object.entries(model)) {
    await workspace.getConfiguration("coppice").update(name, value, ConfigurationTarget.Global);
  }
}
