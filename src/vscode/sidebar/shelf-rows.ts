import { posix } from "node:path";
import type { Shelf } from "../runs/shelf";
import type { Sittings } from "../runs/sittings";
import { fileRow } from "./outline-rows";
import { branch, ERROR, icon, noteRow, type Row } from "./row";
import { runRow } from "./run-row";

/** With several folders open, each that holds anything gets a row. No rows at all bring up the welcome view. */
export function topRows(shelves: Shelf[], sittings: Sittings): Row[] {
  return shelves.flatMap((shelf) => {
    const rows = shelfRows(shelf, sittings);
    if (shelves.length === 1 || rows.length === 0) return rows;
    return {
      id: shelf.root,
      label: shelf.name,
      iconPath: icon(["root-folder"]),
      ...branch(() => rows, true),
    };
  });
}

function shelfRows(shelf: Shelf, sittings: Sittings): Row[] {
  const { root, runs, unreadable, otherFiles } = shelf;
  const files = (): Row[] =>
    otherFiles.map((path) => ({
      ...fileRow(root, path),
      description: posix.relative(".specs", posix.dirname(path)),
    }));
  return [
    ...runs.map((listed, index) => runRow(shelf, sittings, listed, index === 0)),
    ...unreadable.map(({ id, message }) => ({
      ...noteRow(`${root}/unreadable/${id}`, message, ERROR),
      label: id,
      description: message,
    })),
    ...(otherFiles.length > 0
      ? [{ id: `${root}/others`, label: "Other files", iconPath: icon(["files"]), ...branch(files) }]
      : []),
  ];
}
