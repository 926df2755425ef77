import type { JsonSchema } from "./model";

/** The part of JSON Schema that zod writes for an answer. */
export interface Shape {
  $ref?: string;
  $defs?: Record<string, Shape>;
  description?: string;
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Shape[];
  oneOf?: Shape[];
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
}

/** The definition that a reference names, with whatever stands beside the reference laid over it. */
export function resolve({ $ref, ...beside }: Shape, root: JsonSchema): Shape {
  if ($ref === undefined) return beside;
  const { $defs }: Shape = root;
  return { ...resolve($defs?.[$ref.replace("#/$defs/", "")] ?? root, root), ...beside };
}

export function literalsOf(shape: Shape): unknown[] | undefined {
  return "const" in shape ? [shape.const] : shape.enum;
}

export function variantsOf({ anyOf, oneOf, type, ...rest }: Shape): Shape[] | undefined {
  return anyOf ?? oneOf ?? (Array.isArray(type) ? type.map((one) => ({ ...rest, type: one })) : undefined);
}

/** Inclusive bounds. Zod gives every integer the bounds of a safe one, which say nothing and are left out. */
export function boundsOf(shape: Shape): [least: number | undefined, most: number | undefined] {
  const step = shape.type === "integer" ? 1 : 0;
  const least = shape.exclusiveMinimum === undefined ? shape.minimum : shape.exclusiveMinimum + step;
  const most = shape.exclusiveMaximum === undefined ? shape.maximum : shape.exclusiveMaximum - step;
  return [
    least === Number.MIN_SAFE_INTEGER ? undefined : least,
    most === Number.MAX_SAFE_INTEGER ? undefined : most,
  ];
}
