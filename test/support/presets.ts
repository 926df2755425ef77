import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parsePreset } from "../../src/presets/parse";
import { PROJECT } from "./workspace";

export const presetText = (name: string) => readFileSync(join(PROJECT, "presets", `${name}.md`), "utf8");
export const preset = (name: string) => parsePreset(presetText(name), `${name}.md`);
