import type { VNode } from "preact";
import { phasesOf, type PhaseStep } from "../../src/views/contest/phases";
import { Icon, type Sign } from "../parts/icon";
import { usePage } from "../run";
import "./phases.css";

const SIGNS: Record<PhaseStep["status"], Sign> = {
  done: { name: "check", tone: "good" },
  going: { name: "arrow-right", tone: "info" },
  halted: { name: "debug-pause", tone: "warning" },
  ahead: { name: "circle-small", tone: "quiet" },
};

/** How far the run has come, until it has finished. */
export function Phases(): VNode | null {
  const phases = phasesOf(usePage().state);
  if (phases.every(({ status }) => status === "done")) return null;
  return (
    <ol class="phases row bare" aria-label="Phases">
      {phases.map(({ name, status }, index) => (
        <li key={index} data-status={status}>
          <Icon {...SIGNS[status]} />
          {name}
          <span class="spoken">: {status}</span>
        </li>
      ))}
    </ol>
  );
}
