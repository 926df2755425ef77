import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence of each package that went into these bundles, which has to travel with them. */
export function licencesOf(builds) {
  const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^licen[sc]e/i.test(file));
    const texts = files.map((file) => readFileSync(join(folder, file), "utf8").trim());
    return [`======== ${name} ${version} (${license}) ========`, ...texts].join("\n\n");
  });
  return `${notices.join("\n\n")}\n`;
}
