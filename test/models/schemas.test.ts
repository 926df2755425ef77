import { toStrictJsonSchema } from "openai/lib/transform";
import { expect, test } from "vitest";
import type { Shape } from "../../src/models/shape";
import { rig } from "../support/engine";
import type { SeenRequest } from "../support/server";
import { asHosted } from "../support/tunnel";

/** Every schema that the three methods send, with all that is nested in each. */
async function sentThrough(provider: string): Promise<Shape[][]> {
  // With OpenAI's API, only a call without tools has a schema.
  const noTools = { status: 400, body: { error: { message: "No tools here." } } };
  const instead = ({ body }: SeenRequest) => (provider === "openai" && body.tools ? noTools : undefined);
  const cast = { instead, plot: { instead } };
  const { audit, design, explore, server, settings } = await rig(cast, undefined, {
    provider,
    model: "claude-sonnet-5-5",
  });
  Object.assign(settings, await asHosted(server));
  const runs = [await audit({ effort: "standard" }), await design(), await explore()];
  expect(runs.map(({ end }) => end?.status).join()).not.toMatch(/FAILED|BUDGET/);
  return server.requests
    .flatMap(
      ({ body }) => body.output_config?.format.schema ?? body.response_format?.json_schema.schema ?? [],
    )
    .map(partsOf);
}

function partsOf(shape: Shape): Shape[] {
  const { $defs = {}, properties = {}, anyOf = [], items = [] } = shape;
  const inner = [Object.values($defs), Object.values(properties), anyOf, items].flat();
  return [shape, ...inner.flatMap(partsOf)];
}

test("the product's schemas keep within what Anthropic's structured outputs take", async () => {
  const taken =
    /^(\$defs|\$ref|type|enum|const|anyOf|items|minItems|(additionalP|p)roperties|required|description)$/;
  for (const parts of await sentThrough("anthropic")) {
    const optional = parts.flatMap(({ properties = {}, required }) =>
      Object.keys(properties).filter((key) => !required?.includes(key)),
    );
    expect(parts.flatMap(Object.keys).filter((key) => !taken.test(key))).toEqual([]);
    expect(parts.filter(({ anyOf, type }) => anyOf ?? Array.isArray(type)).length).toBeLessThanOrEqual(16);
    expect(optional.length).toBeLessThanOrEqual(24);
  }
});

test("the product's schemas are fit for OpenAI's strict mode as they are sent", async () => {
  for (const parts of await sentThrough("openai")) {
    expect(toStrictJsonSchema(structuredClone(parts[0]) as object)).toEqual(parts[0]);
    expect(parts.filter((part) => part.$ref && Object.keys(part).length > 1)).toEqual([]);
  }
});
