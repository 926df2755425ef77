import { Fragment, type VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { plural } from "../../src/run/words";
import { aboutOf } from "../../src/views/activity/about";
import { durationLabel, endOf } from "../../src/views/activity/clock";
import type { StepRow } from "../../src/views/activity/steps";
import { Icon } from "../parts/icon";
import { NodeTitle } from "../parts/node-title";
import { usePage } from "../run";
import { Axis, Bars, type Stretch, stretchOf } from "./bars";
import { FigureHeads, Figures } from "./figures";
import "./steps.css";
import { roleName } from "./totals";

interface Props {
  rows: StepRow[];
  /** Whether times and amounts mean anything. */
  measured: boolean;
  priced: boolean;
}

export function Steps({ rows, measured, priced }: Props): VNode {
  const now = useNow(rows.some(({ going }) => going));
  const stretch = stretchOf(
    rows.flatMap(({ spans }) => spans),
    now,
  );
  return (
    <table class={measured ? "steps measured" : "steps"} aria-label="Steps">
      <thead>
        <tr>
          <th scope="col" class="role">
            Role
          </th>
          <th scope="col">About</th>
          {measured && (
            <>
              <th scope="col" class="when">
                <span class="spoken">Began after</span>
                <Axis stretch={stretch} />
              </th>
              <th scope="col" class="model">
                Model
              </th>
              <th scope="col" class="figure took">
                Took
              </th>
              <FigureHeads priced={priced} />
            </>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Fragment key={row.key}>
            {measured && row.pause > 0 && (
              <tr class="pause">
                <td colSpan={priced ? 8 : 7}>
                  <span>Idle for {durationLabel(row.pause)}</span>
                </td>
              </tr>
            )}
            <tr>
              <Subject row={row} />
              {measured && <Measures row={row} stretch={stretch} priced={priced} />}
            </tr>
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}

function Subject({ row: { key, role, going, lost, errors, failures } }: { row: StepRow }): VNode {
  const { state } = usePage();
  const { words, node, seat = "" } = aboutOf(state, key);
  return (
    <>
      <td class="role">{role && `${roleName(role)} ${seat}`}</td>
      <th scope="row" class="about">
        {node && <NodeTitle id={node} name={state.nodes.get(node)?.name} />}{" "}
        <span class={node && "muted"}>{words}</span> {going && <span class="badge">in flight</span>}
        {(lost !== undefined || failures > 0) && (
          <p class="trouble">
            <Icon
              {...(lost === undefined
                ? { name: "warning", tone: "warning" }
                : { name: "error", tone: "error" })}
            />
            {lost === undefined ? `${plural(failures, "call")} failed: ${errors.join(" ")}` : `Lost: ${lost}`}
          </p>
        )}
      </th>
    </>
  );
}

function Measures({ row, stretch, priced }: { row: StepRow; stretch: Stretch; priced: boolean }): VNode {
  const { spans, models, usage } = row;
  const took = spans.reduce((sum, span) => sum + endOf(span, stretch.now) - span.start, 0);
  return (
    <>
      <td class="when">
        <span class="spoken">{spans[0] && durationLabel(spans[0].start)}</span>
        <Bars spans={spans} stretch={stretch} />
      </td>
      <td class="model">{models.join(", ")}</td>
      <td class="figure">{took > 0 && durationLabel(took)}</td>
      <Figures usage={usage} priced={priced} />
    </>
  );
}

/** The time, anew each second while anything is in flight. */
function useNow(ticking: boolean): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => tick((count) => count + 1), 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}
