import { styleText } from "node:util";

export type Paint = (style: Parameters<typeof styleText>[0], text: string) => string;

export interface Terminal {
  paint: Paint;
  width: number;
  /** A workspace path as it can be opened from the current folder. */
  here: (path: string) => string;
}

/** Without control characters or direction overrides, so that a model's text cannot drive the terminal. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, "");
}

export function painter(stream: NodeJS.WriteStream): Paint {
  const coloured = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return (style, text) => (coloured ? styleText(style, text, { validateStream: false }) : text);
}

/** Untrusted text as indented lines that fit a width. */
export function wrap(text: string, indent: number, width: number): string {
  const room = Math.max(20, width - indent);
  const line = new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S+`, "gu");
  return plain(text)
    .split("\n")
    .flatMap((paragraph) => paragraph.match(line) ?? [""])
    .map((each) => (" ".repeat(indent) + each).trimEnd())
    .join("\n");
}
