import fc from "fast-check";
import { expect, test } from "vitest";
import { decode } from "../../src/source/decode";
import { encode } from "../../src/source/encode";

const FORMS = {
  "UTF-8": (text: string) => Buffer.from(text),
  "UTF-8 with a BOM": (text: string) => Buffer.from(`\uFEFF${text}`),
  "UTF-16LE": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  "UTF-16BE": (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  "Latin-1": (text: string) => Buffer.from(text, "latin1"),
};

test.each(Object.entries(FORMS))("a file in %s keeps its encoding and its line ends", (_, saved) => {
  for (const end of ["\n", "\r\n", "\r"])
    expect(encode("a", "é\nñ\nnew\nz", saved(`é${end}b${end}z`))).toEqual(saved(`é${end}ñ${end}new${end}z`));
});

test("in a mixed file, untouched lines keep their ends and a new one gets the commonest", () => {
  expect(encode("a", "a\nb\nnew\nc\nd\n", Buffer.from("a\r\nb\nc\r\nd\r")).toString()).toBe(
    "a\r\nb\nnew\r\nc\r\nd\r",
  );
});

test("Windows-1252 gets its own characters, keeps a byte that means nothing, and refuses what it lacks", () => {
  const old = Buffer.from([0x81, 0x0a]);
  expect([...encode("a", `${decode(old)}€`, old)]).toEqual([0x81, 0x0a, 0x80]);
  expect(() => encode("a.txt", "🌳", old)).toThrow(/a\.txt is in Latin-1.*"🌳".*UTF-8/);
});

test("a binary file is not written over", () => {
  expect(() => encode("a", "text", Buffer.from([0, 1]))).toThrow("binary");
});

test("any text reads back as it was written, and the same text gives the same bytes", () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom("a", "é", "\n", ...units) });
  fc.assert(
    fc.property(
      fc.constantFrom(...Object.values(FORMS)),
      text("\r", "\r\n"),
      text(),
      (saved, before, after) => {
        const old = saved(before);
        expect(decode(encode("a", after, old))).toBe(after);
        expect(encode("a", decode(old)!, old)).toEqual(old);
      },
    ),
    { numRuns: 2000 },
  );
});
