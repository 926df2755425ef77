import * as z from "zod";

const text = z.string().trim().min(1);
const key = z.string().regex(/^[A-Za-z][\w-]*$/, "must be one word, of letters, digits and underscores");
const fileName = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_.-]*\.md$/u, "must be a plain file name that ends in .md")
  .refine((name) => !/^(report|tree)\.md$/i.test(name), "is the name of a file that every run writes");
const distinct = (keys: string[]): boolean => new Set(keys).size === keys.length;

const gate = z
  .object({
    when: z.record(key, z.union([z.array(z.int().min(0).max(3)), z.literal("none")])),
    at_most: z.enum(["kept", "pruned"]).optional(),
    at_least: z.enum(["advances", "kept"]).optional(),
  })
  .refine(({ at_most, at_least }) => at_most ?? at_least, "needs at_most or at_least");

/** A preset's front matter. The keys down to `output_artifacts` are cc-tree's; the rest are optional additions. */
export const FrontMatter = z
  .object({
    name: text,
    root_kind: z.enum(["topic", "artifact", "code", "design-prompt"]),
    subject_label: key,
    verdict_enum: z.object({ advances: text, kept: text, pruned: text, blocked: text }),
    score_dims: z
      .array(z.object({ key, name: text, desc: text }))
      .length(5, "must list five dimensions")
      .refine((dimensions) => distinct(dimensions.map((dimension) => dimension.key)), "repeats a key"),
    node_schema: z.array(key).length(12, "must list twelve fields").refine(distinct, "repeats a field"),
    output_artifacts: z.object({ primary: fileName, secondary: z.record(z.string(), fileName).default({}) }),
    root_fields: z.record(key, text).default({ summary: "What the input is and what it asks for." }),
    context_paths: z.array(text).default([]),
    lead_fields: z.array(key).default([]),
    gates: z.array(gate).default([]),
    rank_by: z.array(key).default([]),
    severity: key.optional(),
    fix_edits: z.boolean().default(false),
    conclusion: text.optional(),
  })
  .superRefine((matter, context) => {
    const dimensions = matter.score_dims.map((dimension) => dimension.key);
    const refers = (name: string, known: string[], ...path: (string | number)[]): void => {
      if (!known.includes(name)) context.addIssue({ code: "custom", path, message: `"${name}" is none of ${known.join(", ")}` });
    };
    if (matter.severity) refers(matter.severity, dimensions, "severity");
    for (const name of matter.rank_by) refers(name, dimensions, "rank_by");
    for (const name of matter.lead_fields) refers(name, matter.node_schema, "lead_fields");
    for (const [index, { when }] of matter.gates.entries()) {
      for (const [name, test] of Object.entries(when)) {
        refers(name, test === "none" ? matter.node_schema : dimensions, "gates", index);
      }
    }
  });
