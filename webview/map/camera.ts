import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Layout, Point } from "../../src/views/map/layout";
import { useKept } from "../storage";
import { clamp, holds, padded } from "./room";
import type { Camera } from "./scene";
import { bounded, fitted, following, opening, ROWS, unitOf, type View } from "./view";

export interface Controls {
  /** About a point, or else the middle of the frame. */
  zoomBy: (factor: number, about?: Point) => void;
  /** In pixels. */
  panBy: (x: number, y: number) => void;
  fit: () => void;
  reveal: (point: Point) => void;
}

const LEAST_HEIGHT = 400;
/** For the line of keys. */
const BELOW = 40;
const EDGE = 16;
/** The room along the fullest ring, in pixels, at the deepest zoom. */
const CLOSEST = 150;

export function useCamera(
  key: string,
  svg: RefObject<SVGSVGElement | null>,
  layout: Layout,
): [Camera, Controls] {
  // Until the reader chooses a view, the map is fitted anew as it grows.
  const [chosen, choose] = useKept<View | null>(key, null);
  const [width, height] = useSize(svg);
  const whole = useMemo(() => fitted(layout, width, height), [layout, width, height]);
  const first = useMemo(() => opening(layout, whole, width, height), [whole]);
  const view = chosen ?? first;
  const all = first === whole ? null : whole;
  const inRows = layout.form === "rows";
  const unit = unitOf(width, height);
  const deepest = inRows
    ? ROWS.widest / (layout.spacing * unit)
    : Math.max(4, CLOSEST / (layout.spacing * unit));
  const [least, most] = [Math.min(whole.k, view.k), Math.max(deepest, view.k)];

  const behaviour = useMemo(() => zoom<SVGSVGElement, unknown>().duration(0).clickDistance(4), []);
  useLayoutEffect(() => {
    if (!svg.current) return;
    const surface = select(svg.current);
    behaviour
      .scaleExtent([least, most])
      .on("zoom", null)
      .transform(surface, zoomIdentity.translate(view.x * unit, view.y * unit).scale(view.k));
    behaviour.on("zoom", ({ transform: { k, x, y } }: D3ZoomEvent<SVGSVGElement, unknown>) =>
      choose(k < view.k && k <= least ? all : bounded({ k, x: x / unit, y: y / unit })),
    )(surface);
  }, [view, unit, least, most]);

  const before = useRef(layout);
  useLayoutEffect(() => {
    const old = before.current;
    before.current = layout;
    choose((now) => (now && old.form === layout.form ? following(now, old, layout) : null));
  }, [layout]);

  const camera = useMemo(() => {
    const frame = { x: -width / 2, y: -height / 2, width, height };
    // Rows move only up and down, so that their titles keep their room.
    return { frame, x: inRows ? frame.x + ROWS.left : view.x * unit, y: view.y * unit, scale: view.k * unit };
  }, [view, width, height, inRows]);
  const { k, x, y } = view;
  const controls: Controls = {
    zoomBy(factor, about) {
      const to = clamp(k * factor, least, most);
      const still = about ?? { x: -x / k, y: -y / k };
      choose(to < 1.01 * whole.k ? all : { k: to, x: x + still.x * (k - to), y: y + still.y * (k - to) });
    },
    panBy: (across, down) => choose(bounded({ k, x: x + across / unit, y: y + down / unit })),
    fit: () => choose(all),
    reveal(point) {
      const at = { x: camera.x + point.x * camera.scale, y: (y + point.y * k) * unit };
      if (!holds(padded(camera.frame, -EDGE), at)) choose({ k, x: -point.x * k, y: -point.y * k });
    },
  };
  return [camera, controls];
}

/** The element's width, and the height that the window has left beneath all that is above it. */
function useSize(element: RefObject<Element | null>): [number, number] {
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const measure = (): void => {
      const { width = 0, top = 0 } = element.current?.getBoundingClientRect() ?? {};
      setWidth(width);
      setHeight(Math.max(LEAST_HEIGHT, Math.floor(innerHeight - top - scrollY - BELOW)));
    };
    measure();
    // Resizing within the observer's own callback would be reported as a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(document.body);
    addEventListener("resize", measure);
    return () => {
      observer.disconnect();
      removeEventListener("resize", measure);
    };
  }, []);
  return [width, height];
}
