import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";

const lines = z.tuple([z.int(), z.int()]);
/** These go on a command line. */
const word = z.string().regex(/^[\w@][\w@/.-]*$/);

const Bug = z.object({
  id: word,
  package: word,
  buggy: word,
  fixed: word,
  file: word,
  sha256: z.string(),
  fixedSha256: z.string(),
  lines,
  fault: z.string(),
  trigger: z.string(),
});
export type Bug = z.infer<typeof Bug>;

export const SIDES = ["buggy", "fixed"] as const;
export type Side = (typeof SIDES)[number];

export function readBugs(file: string): Bug[] {
  const { data, error } = z.array(Bug).safeParse(JSON.parse(readFileSync(file, "utf8")));
  if (error) throw new Error(`${file} is not a list of bugs:\n${z.prettifyError(error)}`);
  return data;
}

/** The folder of one version of a bug's package, fetched if need be. No script of the package is run. */
export function fetchPackage(bug: Bug, side: Side, under: string): string {
  const folder = join(under, `${bug.package.replace("/", "+")}-${bug[side]}`);
  const root = join(folder, "package");
  if (!existsSync(root)) {
    mkdirSync(folder, { recursive: true });
    const run = (command: string) => execSync(command, { cwd: folder, encoding: "utf8" }).trim();
    run(`tar -xzf ${run(`npm pack --ignore-scripts --silent ${bug.package}@${bug[side]}`)}`);
    // It would tell of the fix.
    for (const name of readdirSync(root))
      if (/^(history|change)/i.test(name)) rmSync(join(root, name), { recursive: true });
  }
  const hash = createHash("sha256")
    .update(readFileSync(join(root, bug.file)))
    .digest("hex");
  if (hash !== (side === "buggy" ? bug.sha256 : bug.fixedSha256))
    throw new Error(`${bug.file} of ${bug.package} ${bug[side]} is not the file that was labelled.`);
  return root;
}
