import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { CallQueue } from "../agent/queue";
import type { Caps } from "../methods/method";
import { type CommandName, COMMANDS, methodNamed } from "../methods/table";
import type { ModelChoice } from "../models/connect";
import type { Tier } from "../models/model";
import type { ModelSettings } from "../models/settings";
import { parsePreset } from "../presets/parse";
import type { Preset } from "../presets/preset";
import type { Target } from "../run/coverage";
import { type Options, type Request, targetsOf } from "../run/events";
import type { Estimate } from "../run/forecast";
import { InputError } from "../run/run";
import type { RunState } from "../run/state";
import { shorten } from "../run/words";
import { Source, type Workspace } from "../source/source";
import { checkTarget, targetLabel } from "../source/target";
import { estimateOf, lessonsIn } from "./estimate";
import { forecastOf } from "./forecast";
import { RunFollower } from "./library";
import { choose, chooseAgain, connect, limitsFor, namesOf } from "./model-choice";
import { type Opening, openNew, reopen } from "./opening";
import { type Changes, checkResume } from "./resuming";
import { sit, type Watcher } from "./sitting";

const MAX_TEXT = 200_000;

/** The user's alone: given anew for each start or resume, and never stored. */
export interface Settings extends ModelSettings {
  concurrency?: number;
  trace?: boolean;
}

export interface Order {
  command: CommandName;
  text?: string;
  target?: Target;
  /** Further files that go along, after the target. */
  context?: Target[];
  /** As the command's method declares them: `effort`, `budget`, `width`… */
  options: Options;
}

/** What a start or resume will do. Nothing has been spent or written yet. */
export interface Plan {
  title: string;
  model: ModelChoice;
  /** The tiers that the run calls on, and the names of their models. */
  tiers: Tier[];
  models: string[];
  limits: Caps;
  workspace: Workspace;
  settings: Settings;
  request: Request;
  open: () => Opening | Promise<Opening>;
}

/** Starts and resumes runs. A process has one, so that all its runs share a queue. */
export class Engine {
  private readonly queue = new CallQueue();

  constructor(private readonly presetsDir: string) {}

  /** Throws an `InputError` for anything that is wrong with the order or the settings. */
  plan(workspace: Workspace, order: Order, settings: Settings): Plan {
    const { text, target, context } = order;
    const { method: methodName, fixed, title: verb, takes } = COMMANDS[order.command];
    if (takes === "target" && !target) throw new InputError("Name a file, or some of its lines.");
    if (takes !== "target" && !text?.trim()) throw new InputError(`The ${takes} is empty.`);
    if ([text, ...Object.values(order.options)].some((each) => String(each).length > MAX_TEXT))
      throw new InputError("The text is longer than the limit of 200,000 characters.");
    for (const each of targetsOf(order)) checkTarget(new Source(workspace), each);

    const method = methodNamed(methodName);
    const given = { ...order.options, ...fixed };
    const { options, withheld, name } = method.prepare?.(workspace.root, given) ?? { options: given };
    const about = takes === "target" ? target : undefined;
    const title = `${verb} · ${about ? targetLabel(about) : shorten(text ?? "", 60)}`;
    const [limits, tiers] = [method.limits(options), method.tiers(options)];
    const model = choose(settings);
    const names = namesOf(model, tiers);
    const request = { method: methodName, text, target, context, withheld, options };
    const header = { title, shape: method.shape, request, ...names };
    const subject = name ?? (about ? posix.parse(about.path).name : (text ?? ""));
    const open = async (): Promise<Opening> => {
      const forecast = await forecastOf({ workspace, request, model, settings });
      return openNew(workspace.root, subject, { ...header, forecast });
    };
    return { title, model, tiers, models: names.models, limits, workspace, settings, request, open };
  }

  /** The range that a whole run of this plan is likely to fall in. Nothing is contacted, spent or written. */
  async estimate(plan: Plan): Promise<Estimate> {
    return estimateOf(await forecastOf(plan), lessonsIn(plan.workspace.root, plan));
  }

  /** `options` replace those of the same name that the run had, such as a cap. */
  planResume(workspace: Workspace, id: string, changes: Changes, settings: Settings): Plan {
    const { state } = new RunFollower(workspace.root, id);
    const { options, answer } = checkResume(state, changes);
    const method = methodNamed(state.request.method);
    const [limits, tiers] = [method.limits(options), method.tiers(options)];
    const model = chooseAgain(settings, state, method.tiers(state.request.options));
    const names = namesOf(model, tiers);
    const open = (): Opening => reopen(workspace.root, id, { options, ...names }, answer);
    const request = { ...state.request, options };
    return {
      title: state.header.title,
      request,
      model,
      tiers,
      models: names.models,
      limits,
      workspace,
      settings,
      open,
    };
  }

  /**
   * Carries a plan out, and resolves when the run has ended, however it ended.
   * It rejects only if there is no run to show: the model cannot be reached, say, or another process has the run.
   */
  async start(plan: Plan, watcher: Watcher): Promise<RunState> {
    const connection = await connect(plan.model, plan.tiers, watcher);
    try {
      this.queue.setLimit(plan.settings.concurrency ?? connection.concurrency);
      return await sit(
        {
          ...plan,
          limits: limitsFor(connection, plan.tiers, plan.limits),
          models: connection.models,
          queue: this.queue,
          loadPreset: this.loadPreset,
        },
        watcher,
      );
    } finally {
      await connection.close();
    }
  }

  private readonly loadPreset = (name: string): Preset =>
    parsePreset(readFileSync(join(this.presetsDir, `${name}.md`), "utf8"), `${name}.md`);
}
