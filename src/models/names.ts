import { win32 } from "node:path";

const SMALL_BELOW = 4e9;

/** Local models are often named by their path, which must not reach a journal. `win32` reads both kinds of path. */
export function shownName(model: string): string {
  const isPath = /\.gguf$|^[.~]/i.test(model) || win32.isAbsolute(model);
  return isPath ? win32.basename(model).replace(/\.gguf$/i, "") : model;
}

export function isClaude(name: string): boolean {
  return /claude/i.test(name);
}

/** Goes by the count of parameters, or else by a size in the name, such as `1.5b` or `135M`. */
export function isSmall(name: string, parameters = parametersIn(name)): boolean {
  return parameters !== undefined && parameters < SMALL_BELOW;
}

function parametersIn(name: string): number | undefined {
  // A single digit before "m" is a window, as in "-1m".
  const [, billions, millions] = /(?<![a-z\d.])(?:(\d+(?:\.\d+)?)b|(\d{2,})m)(?![a-z\d])/i.exec(name) ?? [];
  if (billions) return Number(billions) * 1e9;
  return millions ? Number(millions) * 1e6 : undefined;
}
