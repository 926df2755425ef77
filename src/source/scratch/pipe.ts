import { execFile } from "node:child_process";
import { constants, openSync } from "node:fs";
import { rm } from "node:fs/promises";
import { Socket } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";

/**
 * What Node calls a pipe is a socket, and with one of those Linux refuses a script's `> /dev/stderr`. This is a real
 * pipe, where one is needed and can be had.
 */
export async function openPipe(folder: string): Promise<{ reader: Socket; writer: number } | undefined> {
  if (process.platform !== "linux") return undefined;
  const path = join(folder, "output");
  await rm(path, { force: true });
  try {
    await promisify(execFile)("mkfifo", [path]);
  } catch {
    return undefined;
  }
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, constants.O_WRONLY);
  return { reader: new Socket({ fd, readable: true, writable: false }), writer };
}
