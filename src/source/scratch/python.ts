import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Moves } from "./places";

/**
 * An environment outside the workspace is not copied, and its editable installs lead to the original. Python runs this
 * at start-up, once they are set up, if its folder is on `PYTHONPATH`.
 */
const REDIRECT = `
def moved(path):
    if not os.path.isabs(path):
        return path
    for old, new in MOVES:
        for name in (path, os.path.realpath(path)):
            if os.path.normcase(name + os.sep).startswith(os.path.normcase(old + os.sep)):
                return new + name[len(old):]
    return path

here = os.path.dirname(__file__)
sys.path[:] = [moved(path) for path in sys.path if path != here]
for name, finder in list(sys.modules.items()):
    if name.startswith("__editable__"):
        for package, path in getattr(finder, "MAPPING", {}).items():
            finder.MAPPING[package] = moved(path)
        for paths in getattr(finder, "NAMESPACES", {}).values():
            paths[:] = map(moved, paths)

# The environment may have a module of this name too.
this = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = this
`;

export async function writePythonRedirect(folder: string, moves: Moves): Promise<void> {
  await mkdir(folder, { recursive: true });
  const head = `# coding: utf-8\nimport os, sys\nMOVES = ${JSON.stringify([...moves])}\n`;
  await writeFile(join(folder, "sitecustomize.py"), head + REDIRECT);
}
