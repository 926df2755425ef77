import type { VNode } from "preact";
import { durationLabel, endOf, type Span, ticksOf } from "../../src/views/activity/clock";

/** The stretch of working time that the bars are drawn in. */
export interface Stretch {
  from: number;
  to: number;
  now: number;
  ticks: number[];
}

export function stretchOf(spans: Span[], now: number): Stretch {
  const from = spans.reduce((least, { start }) => Math.min(least, start), spans[0]?.start ?? 0);
  const to = spans.reduce((most, span) => Math.max(most, endOf(span, now)), from + 100);
  return { from, to, now, ticks: ticksOf(from, to) };
}

function share({ from, to }: Stretch, time: number): number {
  return (100 * (time - from)) / (to - from);
}

export function Axis({ stretch }: { stretch: Stretch }): VNode {
  return (
    <svg class="axis" aria-hidden="true">
      {stretch.ticks.map((tick) => {
        const at = share(stretch, tick);
        return (
          <text key={tick} x={`${at}%`} y="13" text-anchor={at < 8 ? "start" : at > 92 ? "end" : "middle"}>
            {tick === 0 ? "0" : durationLabel(tick)}
          </text>
        );
      })}
    </svg>
  );
}

/** A step's calls. One that failed is hollow, and one in flight has a dashed edge. */
export function Bars({ spans, stretch }: { spans: Span[]; stretch: Stretch }): VNode {
  return (
    <svg class="bars" aria-hidden="true">
      {stretch.ticks.map((tick) => (
        <line key={tick} x1={`${share(stretch, tick)}%`} x2={`${share(stretch, tick)}%`} y2="100%" />
      ))}
      {spans.map((span) => {
        const x = Math.min(99, share(stretch, span.start));
        const width = Math.max(1, share(stretch, endOf(span, stretch.now)) - x);
        const state = span.error !== undefined ? "failed" : span.end === undefined ? "flying" : "done";
        return <rect key={span.call.id} class={state} x={`${x}%`} width={`${width}%`} height="9" rx="2" />;
      })}
    </svg>
  );
}
