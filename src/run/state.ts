import type { Ended, Request, Resumed, RunEvent, Started, Step } from "./events";
import type { Call, Conclusion, Legend, Node, Pin, Rubric, Ruling, Scorecard, Usage } from "./records";

export const ROOT = "root";

export interface RunState {
  header: Started;
  /** With the options, provider and models of the latest sitting. */
  request: Request;
  provider: string;
  models: string[];
  phase: string;
  legend?: Legend;
  conclusion?: Conclusion;
  nodes: Map<string, Node>;
  rubrics: Map<string, Rubric>;
  /** By node. */
  scorecards: Map<string, Scorecard[]>;
  rulings: Map<string, Ruling>;
  pins: Map<string, Pin>;
  calls: Map<string, Call>;
  usage: Usage;
  notices: Set<string>;
  steps: Map<string, Step>;
  answers: Map<string, string>;
  /** Every hash that each report has had, by its path in the workspace. */
  written: Map<string, Set<string>>;
  /** Absent while the run goes. */
  end?: Ended;
}

export function initialState(header: Started): RunState {
  return {
    header,
    request: header.request,
    provider: header.provider,
    models: header.models,
    phase: "Starting",
    nodes: new Map(),
    rubrics: new Map(),
    scorecards: new Map(),
    rulings: new Map(),
    pins: new Map(),
    calls: new Map(),
    usage: {
      calls: 0,
      inputTokens: 0,
      cacheReadTokens: 0,
      cacheWriteTokens: 0,
      outputTokens: 0,
      costUsd: null,
      estimated: false,
    },
    notices: new Set(),
    steps: new Map(),
    answers: new Map(),
    written: new Map(),
  };
}

/** Changes the state in place: a copy for each event would make a long run quadratic. */
export function fold(state: RunState, event: RunEvent): void {
  switch (event.type) {
    case "started":
      break;
    case "resumed":
      resume(state, event);
      break;
    case "step":
      state.steps.set(event.key, event);
      break;
    case "answered":
      state.answers.set(event.key, event.text);
      break;
    case "wrote":
      for (const [path, hash] of Object.entries(event.files)) {
        state.written.set(path, (state.written.get(path) ?? new Set<string>()).add(hash));
      }
      break;
    case "ended":
      state.end = event;
      break;
    case "node":
      state.nodes.set(event.id, event);
      break;
    case "rubric":
      state.rubrics.set(event.id, event);
      break;
    case "scorecard":
      state.scorecards.set(event.node, withCard(state.scorecards.get(event.node) ?? [], event));
      break;
    case "ruling":
      state.rulings.set(event.node, event);
      break;
    case "legend":
      state.legend = event;
      break;
    case "conclusion":
      state.conclusion = event;
      break;
    case "inconclusive":
      state.conclusion = undefined;
      break;
    case "pin":
      state.pins.set(event.path, event);
      break;
    case "call":
      if (event.endedAt) addUsage(state.usage, event.usage);
      state.calls.set(event.id, event);
      break;
    case "notice":
      state.notices.add(event.text);
      break;
    case "phase":
      state.phase = event.name;
      break;
  }
}

function resume(state: RunState, { at, options, provider, models, retry }: Resumed): void {
  Object.assign(state, {
    request: { ...state.request, options },
    provider,
    models,
    end: undefined,
  });
  for (const call of state.calls.values()) {
    if (!call.endedAt) fold(state, { ...call, endedAt: at, error: "Cut off." });
  }
  for (const { key, lost, decision } of retry ? [...state.steps.values()].reverse() : []) {
    if (decision) break;
    if (lost !== undefined) state.steps.delete(key);
  }
}

function withCard(cards: Scorecard[], card: Scorecard): Scorecard[] {
  const others = cards.filter(({ judge, round }) => judge !== card.judge || round !== card.round);
  return [...others, card].sort((a, b) => a.judge - b.judge || a.round - b.round);
}

function addUsage(total: Usage, more: Usage): void {
  total.calls += more.calls;
  total.inputTokens += more.inputTokens;
  total.cacheReadTokens += more.cacheReadTokens;
  total.cacheWriteTokens += more.cacheWriteTokens;
  total.outputTokens += more.outputTokens;
  if (more.costUsd !== null) total.costUsd = (total.costUsd ?? 0) + more.costUsd;
  total.estimated ||= more.estimated;
}
