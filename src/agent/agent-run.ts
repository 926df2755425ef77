import { modelFor, type Place } from "../models/lineup";
import type { Lineup, ModelInfo } from "../models/model";
import type { Run } from "../run/run";
import type { Source } from "../source/source";
import type { Caller } from "./caller";

/** All that a method holds: its journal, the user's files, and a way to the models that only `ask` uses. */
export interface AgentRun extends Run {
  readonly source: Source;
  readonly models: Lineup<ModelInfo>;
  readonly caller: Caller;
}

/** What a model does in a step. */
export interface Role extends Place {
  name: string;
  /** Judging what is written comes before writing more, in the queue and when money runs short. */
  work: "judging" | "writing";
  /** Many steps wait for this one, so it goes to the head of the queue. */
  awaited?: boolean;
  /** Whether it may read the workspace. */
  reads: boolean;
  /** It searches the web and fetches pages. It then cannot read the workspace, so that no page can talk it into leaking a file. */
  web?: boolean;
  system: string;
  /** Room for thinking and answer together. Each call reserves this much of the budget, so keep it modest. */
  maxTokens: number;
}

export function modelOf({ models }: AgentRun, role: Place): ModelInfo {
  return modelFor(models, role);
}
