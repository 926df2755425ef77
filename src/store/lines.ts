import {
  appendFileSync,
  closeSync,
  fdatasyncSync,
  fstatSync,
  mkdirSync,
  openSync,
  readSync,
  truncateSync,
} from "node:fs";
import { dirname } from "node:path";

const NEWLINE = 0x0a;

export interface Lines {
  lines: string[];
  /** The offset just past the last whole line. */
  end: number;
}

/** The whole lines among some bytes of a file. A last line without its newline is torn, or still being written. */
export function readLines(path: string, from = 0, limit = Infinity): Lines {
  const file = openSync(path, "r");
  try {
    const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(limit, fstatSync(file).size - from)));
    const length =
      buffer.subarray(0, readSync(file, buffer, 0, buffer.length, from)).lastIndexOf(NEWLINE) + 1;
    return { lines: buffer.toString("utf8", 0, length).split("\n").slice(0, -1), end: from + length };
  } finally {
    closeSync(file);
  }
}

export interface Appender {
  /** In one write, so that a kill cannot come between them. `durably` waits for the disk, for what was paid for. */
  append(values: unknown[], durably?: boolean): void;
  /** The offset just past the last line. */
  end(): number;
  close(): void;
}

/** Appends JSON lines after the first `end` bytes, so dropping the torn line that a killed writer may have left. */
export function openAppender(path: string, end: number): Appender {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, "a");
  let size = end;
  let torn = fstatSync(file).size > end;
  return {
    append(values, durably = false) {
      const lines = Buffer.from(values.map((value) => `${JSON.stringify(value)}\n`).join(""));
      if (torn) truncateSync(path, size);
      // A full disk fails half-way through a line.
      torn = true;
      appendFileSync(file, lines);
      torn = false;
      size += lines.length;
      if (durably) fdatasyncSync(file);
    },
    end: () => size,
    close: () => closeSync(file),
  };
}
