import type { Point } from "../../src/views/map/layout";
import type { Controls } from "./camera";

export const ZOOM_STEP = 1.6;
const PAN_STEP = 80;

/** Where a key takes the cursor, among the points that are shown. At an end, it stays. */
export function walked(key: string, cursor: Point, shown: Set<Point>): Point | undefined {
  const all = [...shown];
  const siblings = all.filter(({ parent }) => parent === cursor.parent);
  const next = (points: Point[], by: number): Point => points[points.indexOf(cursor) + by] ?? cursor;
  const ways: Partial<Record<string, Point>> = {
    ArrowDown: next(all, 1),
    ArrowUp: next(all, -1),
    ArrowRight: cursor.children.find((child) => shown.has(child)) ?? cursor,
    ArrowLeft: cursor.parent ?? cursor,
    PageDown: next(siblings, 1),
    PageUp: next(siblings, -1),
    Home: all[0],
    End: all.at(-1),
  };
  return ways[key];
}

/** What a key does to the view. */
export function steering(
  { key, shiftKey }: KeyboardEvent,
  controls: Controls,
  cursor: Point,
): (() => void) | undefined {
  const zoomIn = (): void => controls.zoomBy(ZOOM_STEP, cursor);
  const actions: Partial<Record<string, () => void>> = {
    "+": zoomIn,
    "=": zoomIn,
    "-": () => controls.zoomBy(1 / ZOOM_STEP, cursor),
    "0": controls.fit,
    ...(shiftKey && {
      ArrowLeft: () => controls.panBy(PAN_STEP, 0),
      ArrowRight: () => controls.panBy(-PAN_STEP, 0),
      ArrowUp: () => controls.panBy(0, PAN_STEP),
      ArrowDown: () => controls.panBy(0, -PAN_STEP),
    }),
  };
  return actions[key];
}
