import type { JsonSchema, ModelRequest } from "./model";
import { boundsOf, literalsOf, resolve, variantsOf, type Shape } from "./shape";

/** A longer list, such as every line of a file, would repeat the prompt at great length. */
const MOST_LISTED = 20;

/** The system prompt, for a model that is not shown the schema: a grammar forces the keys but does not explain them. */
export function systemWithShape({ system, schema }: Pick<ModelRequest, "system" | "schema">): string {
  return `${system}\n\nGive your answer as JSON of this shape, with nothing around it:\n${describeShape(schema)}`;
}

/** Written like a TypeScript type, which models read well and which takes far fewer tokens than the schema. */
function describeShape(root: JsonSchema): string {
  function describe(given: Shape, indent: string, within: string[]): string {
    if (given.$ref && within.includes(given.$ref)) return "the same shape again";
    const inner = given.$ref ? [...within, given.$ref] : within;
    const shape = resolve(given, root);

    const literals = literalsOf(shape);
    if (literals) return describeLiterals(literals);
    const variants = variantsOf(shape);
    if (variants) return variants.map((variant) => describe(variant, indent, inner)).join(" | ");

    switch (shape.type) {
      case "object": {
        const fields = Object.entries(shape.properties ?? {}).map(([name, field]) => {
          const key = JSON.stringify(name) + (shape.required?.includes(name) ? "" : "?");
          return `${comment(field, `${indent}  `)}${indent}  ${key}: ${describe(field, `${indent}  `, inner)}`;
        });
        return `{\n${fields.join(",\n")}\n${indent}}`;
      }
      case "array":
        return `[${describe(shape.items ?? {}, indent, inner)}]${range(shape.minItems, shape.maxItems, " items")}`;
      case "string":
        return `string${range(shape.minLength, shape.maxLength, " characters")}`;
      default:
        return `${String(shape.type ?? "any value")}${range(...boundsOf(shape), "")}`;
    }
  }

  function comment(field: Shape, indent: string): string {
    const shape = resolve(field, root);
    const parts = [shape, ...(variantsOf(shape) ?? []), shape.items ?? {}];
    const said = new Set(parts.flatMap((part) => resolve(part, root).description ?? []));
    return [...said].map((text) => `${indent}// ${text.replace(/\s+/g, " ")}\n`).join("");
  }

  return describe(root, "", ["#"]);
}

function describeLiterals(values: unknown[]): string {
  if (values.length <= MOST_LISTED) return values.map((value) => JSON.stringify(value)).join(" | ");
  return `${typeof values[0]} (one of ${values.length} allowed values)`;
}

function range(least: number | undefined, most: number | undefined, unit: string): string {
  if (least === undefined) return most === undefined ? "" : ` (at most ${most}${unit})`;
  if (most === undefined) return ` (at least ${least}${unit})`;
  return least === most ? ` (exactly ${most}${unit})` : ` (${least} to ${most}${unit})`;
}
