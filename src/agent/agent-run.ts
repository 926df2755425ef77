import { modelFor, type Place } from "../models/lineup";
import type { Lineup, ModelInfo } from "../models/model";
import type { CommandResult } from "../run/change";
import type { Known } from "../run/findings";
import type { Run } from "../run/run";
import type { Changes } from "../source/patch";
import type { Source } from "../source/source";
import type { Caller } from "./caller";

/** All that a method holds: its journal, the user's files, and a way to the models that only `ask` uses. */
export interface AgentRun extends Run {
  readonly source: Source;
  readonly models: Lineup<ModelInfo>;
  readonly caller: Caller;
  /** The workspace's findings from other runs. They can change at any time, so they are read only within a step. */
  known(): Known[];
  /** Present if the user has given a check command in this sitting. */
  readonly check?: {
    /** Tells one command from another. */
    hash: string;
    /** Runs it in a scratch copy of the workspace that has these changes. */
    run(changes: Changes): Promise<CommandResult>;
  };
  /** Whether somebody is there to answer a question. */
  readonly attended: boolean;
  /**
   * Does work that stands apart from the run's other work. Its steps' keys must still be its own.
   * `madeFrom` is all that the work depends on besides the models and what it reads. Where it is given, and none of
   * these has changed since an earlier run did the same work, that run's steps answer, and nothing is paid.
   */
  scope<T>(name: string, work: (run: AgentRun) => Promise<T>, madeFrom?: unknown): Promise<T>;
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
