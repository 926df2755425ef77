import { delimiter } from "node:path";
import { movedText, type Moves } from "./places";

export type Environment = Record<string, string | undefined>;

const OF_MODELS = /^(ANTHROPIC|OPENAI|COPPICE)_/i;
/** What Coppice's own parents have set: a shell, a git hook, a package manager, an editor or a test runner. */
const OF_PARENTS =
  /^(PWD|OLDPWD|INIT_CWD|PROJECT_CWD|GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|PREFIX|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)|npm_(?!config_(registry|cache|userconfig|(https_|no)?proxy)$).*|PNPM_(SCRIPT_SRC_DIR|PACKAGE_NAME)|ELECTRON_RUN_AS_NODE|VSCODE_.*|NODE_(TEST_CONTEXT|CHANNEL_.*|UNIQUE_ID|V8_COVERAGE)|VITEST(_(MODE|POOL_ID|WORKER_ID))?|JEST_WORKER_ID|PYTEST_CURRENT_TEST)$/;
/** Colour, and compiled Python that would outlive a run. */
const UNWANTED = /^(FORCE_COLOR|CLICOLOR_FORCE|COLORTERM|PYTHONPYCACHEPREFIX)$/;
/** A server that needs no key is given one such as "x", which is part of many a harmless text. */
const SHORTEST_SECRET = 4;

/** The secrets to look for within a text: those that are given, and any other key to a model. */
export function secretsOf(env: Environment, given: string[]): string[] {
  const keys = Object.entries(env).filter(([name]) => OF_MODELS.test(name) && /_(KEY|TOKEN)$/i.test(name));
  return [...given, ...keys.map(([, value]) => value ?? "")]
    .map((secret) => secret.trim())
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

/** The user's variables, without keys, and with each path into the original leading into the copy. */
export function environmentOf(
  env: Environment,
  secrets: string[],
  moves: Moves,
  python: string,
): Environment {
  const kept: Environment = {};
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined || [OF_MODELS, OF_PARENTS, UNWANTED].some((names) => names.test(name))) continue;
    if (value === "" || !secrets.includes(value)) kept[name] = movedText(moves, value);
  }
  const PYTHONPATH = [python, kept.PYTHONPATH].filter(Boolean).join(delimiter);
  return { ...kept, PYTHONPATH, PYTHONUNBUFFERED: "1", CI: "true", NO_COLOR: "1", TERM: "dumb" };
}
