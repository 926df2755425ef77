import * as z from "zod";

const LONGEST = 200;

/** The same answer for a small model, with a bound on every text: a constrained decoder is all that makes it stop. */
export function bounded<T extends z.ZodType>(schema: T): T {
  const changed = withBounds(schema);
  return (schema.description === undefined ? changed : changed.describe(schema.description)) as T;
}

function withBounds(schema: z.ZodType): z.ZodType {
  if (schema instanceof z.ZodString) return schema.max(Math.min(schema.maxLength ?? LONGEST, LONGEST));
  if (schema instanceof z.ZodArray)
    return schema.clone({ ...schema.def, element: bounded(schema.element as z.ZodType) });
  if (!(schema instanceof z.ZodObject)) return schema;
  const shape = Object.entries<z.ZodType>(schema.shape).map(([key, each]) => [key, bounded(each)] as const);
  return schema.clone({ ...schema.def, shape: Object.fromEntries(shape) });
}
