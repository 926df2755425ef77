import fc from "fast-check";

const ENCODINGS = [
  (text: string) => Buffer.from(text),
  (text: string) => Buffer.from(`\uFEFF${text}`),
  (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
  (text: string) => Buffer.from(text, /^[\n -\xff]*$/.test(text.replaceAll("\r", "")) ? "latin1" : "utf8"),
];

/** The bytes of a text as one editor or another saves it. */
export function saved(text: string): fc.Arbitrary<Buffer> {
  return fc
    .record({
      encode: fc.constantFrom(...ENCODINGS),
      eol: fc.constantFrom("\n", "\r\n", "\r"),
      before: fc.constantFrom("", "\n\n"),
      after: fc.constantFrom("", "\n", "\n\n \n"),
    })
    .map(({ encode, eol, before, after }) => encode((before + text.trimEnd() + after).replaceAll("\n", eol)));
}

const SIGNS = [
  ...Array.from("\n\r\t :-#|*&![]{}\"'`>%?,\\\u00A0😀"),
  ...["\n---\n", "\n```\n", "\n|-|-|\n", "\n- ", "\n## ", "<!--", "&a ", "*a", "<<: ", "!!set ", "!!binary "],
  ...["null", "[]", "{}", "1e999", "-1", "__proto__", "constructor"],
];

/** A text after a few slips: pieces are cut out, put in or given twice. */
export function mangled(text: string): fc.Arbitrary<string> {
  const pieces = text.split(/\b/);
  const at = fc.noBias(fc.nat(pieces.length));
  const slip = fc.record({
    at,
    cut: fc.oneof(fc.nat(2), fc.nat(40)),
    put: fc.oneof(
      fc.constantFrom("", ...SIGNS),
      at.map((from) => pieces.slice(from, from + 12).join("")),
    ),
  });
  return fc
    .array(slip, { minLength: 1, maxLength: 4 })
    .map((slips) => slips.reduce((all, { at, cut, put }) => all.toSpliced(at, cut, put), pieces).join(""));
}

export function anyText(like: string): fc.Arbitrary<string> {
  const signs = fc.string({ unit: fc.constantFrom(...SIGNS, "a", "1"), maxLength: 30, size: "max" });
  return fc.oneof({ arbitrary: mangled(like), weight: 4 }, signs, fc.string({ unit: "binary" }));
}
