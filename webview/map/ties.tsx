import type { VNode } from "preact";
import { indexBy } from "../../src/run/index-by";
import { humanize } from "../../src/run/words";
import type { Layout, Point } from "../../src/views/map/layout";
import type { Tone } from "../parts/icon";
import type { Drawn } from "./drawing";
import { type Mark, markOf } from "./scene";
import "./ties.css";

interface Place {
  x: number;
  y: number;
}

/** More would only hide each other. The better a node, the sooner its ties are drawn. */
const MOST_DRAWN = 400;
const MOST_TOLD = 6;
const OTHER_STROKES = 3;
const HEAD = 6;
/** The relations that have a colour and a stroke of their own. */
const TONES = new Map<string | undefined, Tone>([
  ["supports", "info"],
  ["contradicts", "error"],
]);

/** Each relation on the map, with the name of its stroke in ties.css. */
function strokesOf({ points }: Layout): Map<string, string> {
  const ties = [...points.values()].flatMap(({ spot }) => spot.ties ?? []);
  const relations = [...new Set(ties.map(({ relation }) => relation))].sort();
  const others = relations.filter((each) => !TONES.has(each));
  const strokeOf = (relation: string): string =>
    others.includes(relation) ? `other-${others.indexOf(relation) % OTHER_STROKES}` : relation;
  return new Map(relations.map((relation) => [relation, strokeOf(relation)]));
}

/** The ties that have an end in view. Each relation has its own dashes, and a contradiction ends in a bar. */
export function Ties({ layout, sifted: { shown }, camera, scene }: Drawn): VNode {
  const inView = new Set(scene.marks.map(({ point }) => point));
  const ties = layout.ranked.flatMap((from) =>
    (from.spot.ties ?? []).flatMap((tie) => {
      const to = layout.points.get(tie.to);
      const isDrawn =
        to && to !== from && shown.has(from) && shown.has(to) && (inView.has(from) || inView.has(to));
      return isDrawn ? { ...tie, from, end: to } : [];
    }),
  );
  const strokes = strokesOf(layout);
  return (
    <g aria-hidden="true">
      {[...indexBy(ties.slice(0, MOST_DRAWN), ({ relation }) => [relation])].map(([relation, alike]) => {
        const arrows = alike.map(({ from, end, twoWay }) => {
          const [a, b] = [markOf(from, layout, camera), markOf(end, layout, camera)];
          const bend = bendOf(layout, a, b);
          return arrow([shortOf(a, bend), bend, shortOf(b, bend)], relation, twoWay);
        });
        return <Arrows key={relation} stroke={strokes.get(relation)} arrows={arrows} />;
      })}
    </g>
  );
}

/** What each stroke means. */
export function TieKey({ layout }: { layout: Layout }): VNode {
  const sample = [2, 14, 28].map((x) => ({ x, y: 7 })) as [Place, Place, Place];
  return (
    <>
      {[...strokesOf(layout)].map(([relation, stroke]) => (
        <span key={relation} class="tie-key">
          <svg width="30" height="14" aria-hidden="true">
            <Arrows stroke={stroke} arrows={[arrow(sample, relation)]} />
          </svg>
          {humanize(relation)}
        </span>
      ))}
    </>
  );
}

/** "n4 → n2: supports 0.9", for the first few of a point's ties. */
export function tiesInWords({ ranked }: Layout, { spot: { id } }: Point): string[] {
  const all = ranked.flatMap(({ spot }) =>
    (spot.ties ?? [])
      .filter(({ to }) => spot.id === id || to === id)
      .map(({ to, words, twoWay }) => `${spot.id} ${twoWay ? "↔" : "→"} ${to}: ${words}`),
  );
  return all.length > MOST_TOLD ? [...all.slice(0, MOST_TOLD), `${all.length - MOST_TOLD} more`] : all;
}

function Arrows({ stroke, arrows }: { stroke?: string; arrows: [line: string, heads: string][] }): VNode {
  return (
    <g class="relation" data-stroke={stroke} data-tone={TONES.get(stroke)}>
      <path class="line" d={arrows.map(([line]) => line).join("")} />
      <path d={arrows.map(([, heads]) => heads).join("")} />
    </g>
  );
}

/** Rows have their titles on the right. On rings, the side goes by direction, which parts a tie from its reverse. */
function bendOf({ form }: Layout, a: Place, b: Place): Place {
  const [x, y] = [(a.x + b.x) / 2, (a.y + b.y) / 2];
  if (form === "rows") return { x: Math.min(a.x, b.x) - Math.min(85, 18 + Math.abs(a.y - b.y) / 4), y };
  return { x: x + 0.18 * (b.y - a.y), y: y - 0.18 * (b.x - a.x) };
}

function shortOf({ x, y, size }: Mark, towards: Place): Place {
  const share = Math.min(0.8, (1.2 * size + 4) / (Math.hypot(towards.x - x, towards.y - y) || 1));
  return { x: x + (towards.x - x) * share, y: y + (towards.y - y) * share };
}

function arrow([from, bend, to]: [Place, Place, Place], relation: string, twoWay = false): [string, string] {
  const at = ({ x, y }: Place): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const spread = relation === "contradicts" ? Math.PI / 2 : Math.PI / 6;
  const heads = (twoWay ? [from, to] : [to]).map((tip) => {
    const back = Math.atan2(bend.y - tip.y, bend.x - tip.x);
    const barb = (turn: number): string =>
      at({ x: tip.x + HEAD * Math.cos(back + turn), y: tip.y + HEAD * Math.sin(back + turn) });
    return `M${barb(spread)}L${at(tip)}L${barb(-spread)}`;
  });
  return [`M${at(from)}Q${at(bend)} ${at(to)}`, heads.join("")];
}
