import fc from "fast-check";
import { expect, test } from "vitest";
import { slug } from "../../src/text/slug";

test("a name keeps letters of any script, and nothing that a path would mind", () => {
  expect(slug('如何 "缓存"/Café?')).toBe("如何-缓存-café");
  expect(slug("../?!")).toBe("run");
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300 }), (text) => {
      expect(slug(text)).toMatch(/^[\p{L}\p{M}\p{N}]+(-[\p{L}\p{M}\p{N}]+)*$/u);
      expect(Buffer.byteLength(slug(text))).toBeLessThanOrEqual(160);
    }),
  );
});
