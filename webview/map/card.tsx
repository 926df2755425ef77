import type { VNode } from "preact";
import type { Point } from "../../src/views/map/layout";
import { plural } from "../../src/run/words";
import { Badges } from "../parts/badges";
import "./card.css";
import { type Drawn, twinsOf } from "./drawing";
import { Swatch } from "./glyph";
import { type Box, clamp, holds, padded } from "./room";
import { type Mark, markOf } from "./scene";
import { headingOf, plain } from "./text";

export const CARD_ID = "map-card";
const WIDTH = 300;
/** As tall as it usually gets. */
const HEIGHT = 120;
const GAP = 24;

/** What a node is, in plain text. Placed by SVG's attributes, as the page's policy allows no `style`. */
export function Card({ layout, camera, point }: Drawn & { point: Point }): VNode | null {
  const { frame } = camera;
  const mark = markOf(point, layout, camera);
  if (!holds(frame, mark)) return null;
  const { verdict, badges, statement, title, mergedInto } = point.spot;
  const twins = twinsOf(layout, point);
  const survivor = twins.find(({ spot }) => spot.id === mergedInto);
  const { above, ...box } = placeOf(mark, padded(frame, -8));
  return (
    <svg class="card-layer" role="none" viewBox={`${frame.x} ${frame.y} ${frame.width} ${frame.height}`}>
      <foreignObject {...box}>
        <div class={above ? "card-place above" : "card-place"}>
          <div id={CARD_ID} role="tooltip" class="map-card">
            <p class="row">
              <Swatch verdict={verdict} />
              {verdict.title}
              <Badges texts={badges} />
            </p>
            <p>
              <strong>{headingOf(point.spot)}</strong>
            </p>
            {survivor ? (
              <p>Same as: {headingOf(survivor.spot)}</p>
            ) : (
              statement && statement !== title && <p>{plain(statement)}</p>
            )}
            {!survivor && twins.length > 0 && (
              <p class="muted">{plural(twins.length, "other")} merged into this</p>
            )}
          </div>
        </div>
      </foreignObject>
    </svg>
  );
}

/** Beside the mark and away from the tree if there is room; else above or below it, and again away if it can be. */
function placeOf({ point, x, y }: Mark, frame: Box): Box & { above: boolean } {
  const width = Math.min(WIDTH, frame.width);
  const beside = point.x < 0 ? x - GAP - width : x + GAP;
  const within = (left: number): number => clamp(left, frame.x, frame.x + frame.width - width);
  const fits = within(beside) === beside;
  const outside = !fits && -frame.y - Math.abs(y) > GAP + HEIGHT;
  const above = outside ? y < 0 : y > 0;
  const edge = y + (above ? -1 : 1) * (fits ? -GAP : GAP);
  const [top, bottom] = above ? [frame.y, Math.min(edge, -frame.y)] : [Math.max(edge, frame.y), -frame.y];
  return { x: fits ? beside : within(x - width / 2), y: top, width, height: bottom - top, above };
}
