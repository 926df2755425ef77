import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { InputError } from "../../src/run/run";
import { readNamed } from "../../src/source/named";
import { workspace } from "../support/workspace";

test("a named file that cannot be used is refused with its cause", () => {
  const root = workspace({ "docs/a.png": Uint8Array.of(0), "huge.md": Buffer.alloc(5_000_000, "x") });
  symlinkSync("loop.md", join(root, "loop.md"));
  for (const [file, cause] of [
    ...["none.md", "docs", "huge.md/a", "x".repeat(300)].map((name) => [name, "There is no file"]),
    ["docs/a.png", "is not text"],
    ["huge.md", "larger than the limit of 4 MB"],
    ["loop.md", "cannot be read (ELOOP)"],
  ]) {
    expect(() => readNamed(file, root)).toThrow(InputError);
    expect(() => readNamed(file, root)).toThrow(cause);
  }
});
