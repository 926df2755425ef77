import type { VNode } from "preact";
import type { Place } from "../../src/run/citation";
import type { DiffLine } from "../../src/views/diff";
import "./code.css";
import { Icon } from "./icon";
import { PlaceLink } from "./place-link";

const ELEMENTS = { " ": "span", "-": "del", "+": "ins" } as const;

/** Lines from a place, under a link to it. They are numbered as in the pinned file, so an added line has no number. */
export function Code({ place, lines }: { place: Place; lines: DiffLine[] }): VNode {
  const indent = sharedIndent(lines);
  let next = place.startLine;
  return (
    <figure class="code">
      <figcaption>
        <Icon name="go-to-file" tone="quiet" />
        <PlaceLink place={place} />
      </figcaption>
      <pre>
        {lines.map(({ sign, text }, index) => {
          const Line = ELEMENTS[sign];
          return (
            <Line key={index} class="line">
              <span class="gutter">{sign === "+" ? "" : next++}</span>
              <span class="gutter">{sign}</span>
              <code>{text.slice(indent)}</code>
            </Line>
          );
        })}
      </pre>
    </figure>
  );
}

/** A narrow panel has no room for indentation that says nothing. */
function sharedIndent(lines: DiffLine[]): number {
  return Math.min(...lines.map(({ text }) => text.search(/\S/)).filter((indent) => indent >= 0));
}
