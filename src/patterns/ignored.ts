import * as z from "zod";
import type { Move } from "../run/thoughts";
import { shorten } from "../run/words";
import { unread } from "./parameters";
import type { Pattern } from "./pattern";

const LONGEST_LIST = 200;

export function hasSettings({ settings }: Pattern, parameters: object): boolean {
  const keys = Object.keys(parameters);
  return unread([settings], keys).length < keys.length;
}

/** What a move's parameters hold to no effect. That is no error, since other servers' clients send keys of their own. */
export function ignoredIn(pattern: Pattern, { action, parameters = {} }: Partial<Move>): string | undefined {
  const { name, settings, fields } = pattern;
  // A context is only kept, with the move.
  const keys = unread(fields, Object.keys(parameters)).filter((key) => key !== "context");
  const unknown = unread([settings], keys);
  const late = action === "create" ? [] : keys.filter((key) => !unknown.includes(key));
  const right = (action === "create" ? [settings] : fields).flatMap((each) =>
    each instanceof z.ZodObject ? Object.keys(each.shape) : [],
  );
  const kind = action === "create" ? "settings" : "parameters";
  const notes = [
    late.length > 0 && `${late.join(", ")}: only a session's first call can give settings.`,
    unknown.length > 0 &&
      `${shorten(unknown.join(", "), LONGEST_LIST)}: the ${name} pattern's ${kind} are ${[...new Set(right)].join(", ")}.`,
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}
