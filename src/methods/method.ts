import type * as z from "zod";
import type { AgentRun } from "../agent/agent-run";
import type { Limits } from "../agent/budget";
import type { Tier } from "../models/model";
import type { Preset } from "../presets/preset";
import type { Ending, Options, Request, Started } from "../run/events";
import type { Stage } from "./stage";

/** A cap that is only its effort's default applies where it makes sense: dollars with a price, calls without. */
export interface Caps extends Limits {
  setByUser: Record<keyof Limits, boolean>;
}

export interface Prepared extends Pick<Request, "options" | "withheld"> {
  /** What the run's id is made from, if not its subject. */
  name?: string;
}

/** A way of thinking. Doors know no method by name: they build their commands from this. */
export interface Method {
  /** Which views suit its runs. */
  shape: Started["shape"];
  /** Each key becomes a flag, with its description as the help. */
  options: z.ZodObject;
  /** Each effort, in a few words. */
  efforts: Record<string, { summary: string }>;
  /** The caps on spending. Throws an `InputError` if the options are wrong. */
  limits(options: Options): Caps;
  /** Those that it calls on, cheapest first. */
  tiers(options: Options): Tier[];
  /** The work of an ordinary run, from which it is estimated. */
  stages(options: Options): Stage[];
  /** Checks the files that the options name, before anything is spent, and gives the options to store. */
  prepare?(root: string, options: Options): Prepared;
  run(run: AgentRun, request: Request, loadPreset: (name: string) => Preset): Promise<Ending>;
}

/** A method with some options fixed, under the name that users know it by. */
export interface Command {
  method: string;
  fixed: Options;
  /** What it works on: a file or some lines, or else words, with files as context if the user likes. */
  takes: "target" | "question" | "task";
  /** Begins the titles of its runs. */
  title: string;
  summary: string;
}
