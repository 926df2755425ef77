import { readFileSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError } from "../run/run";
import { decode } from "./decode";

const MAX_FILE_BYTES = 2 * 1024 * 1024;

const SECRET_NAME =
  /(^|\/)(\.env(rc|\.(?!example$|sample$|template$)[^/]+)?|[^/]+\.(env|pem|key|p12|pfx|jks|keystore|tfvars|tfstate)|id_(rsa|dsa|ecdsa|ed25519)|\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)|(credentials|secrets?)\.(json|ya?ml|toml))$|(^|\/)\.(ssh|aws|gnupg)\//i;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY( BLOCK)?-----(\s|\\n)+[A-Za-z0-9+/]{40}/;
/** A judge that could read `.specs/` would see the other judges' marks. */
const BOOKKEEPING = /(^|\/)\.(git|specs)(\/|$)/i;

export class Missing extends InputError {
  constructor(path: string) {
    super(`${path} does not exist.`);
  }
}

/** A path as a user or a model wrote it, made relative to the workspace, with `/`. */
export function workspacePath(root: string, written: string, from = root): string {
  const path = relative(root, resolve(from, written.trim().replaceAll("\\", "/")));
  if (path.split(sep)[0] === ".." || isAbsolute(path))
    throw new InputError(`${written} is outside the workspace.`);
  return path.split(sep).join("/");
}

/** The one gate between the user's files and a model. `unsaved` is the editor's text for the file, if it has any. */
export function readText(root: string, path: string, unsaved?: string): string {
  const real = realPath(root, path);
  for (const name of [path, real ?? path]) {
    if (SECRET_NAME.test(name))
      throw new InputError(`${path} may hold secrets, so it is never sent to a model.`);
    if (BOOKKEEPING.test(name))
      throw new InputError(`${path} belongs to git or to Coppice, not to the project.`);
  }
  if (unsaved !== undefined) checkSize(path, Buffer.byteLength(unsaved));
  const text = unsaved ?? readSaved(root, path, real);
  if (PRIVATE_KEY.test(text))
    throw new InputError(`${path} holds a private key, so it is never sent to a model.`);
  return text;
}

function realPath(root: string, path: string): string | undefined {
  let real: string;
  try {
    real = realpathSync(join(root, path));
  } catch {
    return undefined;
  }
  try {
    return workspacePath(realpathSync(root), real);
  } catch {
    throw new InputError(`${path} is a link that leads out of the workspace.`);
  }
}

function readSaved(root: string, path: string, real: string | undefined): string {
  if (real === undefined) throw new Missing(path);
  const stats = statSync(join(root, real));
  if (!stats.isFile())
    throw new InputError(`${path || "."} is not a file. Name a file, or some of its lines.`);
  checkSize(path, stats.size);
  let bytes: Buffer;
  try {
    bytes = readFileSync(join(root, real));
  } catch (error) {
    throw new InputError(
      `${path} cannot be read (${(error as NodeJS.ErrnoException).code ?? "unknown cause"}).`,
    );
  }
  const text = decode(bytes);
  if (text === undefined) throw new InputError(`${path} is a binary file.`);
  return text;
}

function checkSize(path: string, bytes: number): void {
  if (bytes > MAX_FILE_BYTES) throw new InputError(`${path} is larger than the limit of 2 MB.`);
}
