import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { CallQueue } from "../agent/queue";
import type { Caps } from "../methods/method";
import { type CommandName, COMMANDS, methodNamed } from "../methods/table";
import type { ModelChoice, ModelSettings } from "../models/connect";
import { parsePreset } from "../presets/parse";
import type { Preset } from "../presets/preset";
import type { Options, Target } from "../run/events";
import { InputError } from "../run/run";
import type { RunState } from "../run/state";
import { shorten } from "../run/words";
import { Source, type Workspace } from "../source/source";
import { checkTarget, targetLabel } from "../source/target";
import { RunFollower } from "./library";
import { choose, chooseAgain, connect, limitsFor, namesOf } from "./model-choice";
import { type Opening, openNew, reopen } from "./opening";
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
  /** As the command's method declares them: `effort`, `budget`, `width`… */
  options: Options;
}

/** What a start or resume will do. Nothing has been spent or written yet. */
export interface Plan {
  title: string;
  model: ModelChoice;
  limits: Caps;
  workspace: Workspace;
  settings: Settings;
  open: () => Opening;
}

/** Starts and resumes runs. A process has one, so that all its runs share a queue. */
export class Engine {
  private readonly queue = new CallQueue();

  constructor(private readonly presetsDir: string) {}

  /** Throws an `InputError` for anything that is wrong with the order or the settings. */
  plan(workspace: Workspace, { command, text, target, options }: Order, settings: Settings): Plan {
    const { method, fixed, title: verb, takes } = COMMANDS[command];
    if (takes === "text" && !text?.trim()) throw new InputError("The question is empty.");
    if (takes === "target" && !target) throw new InputError("Name a file, or some of its lines.");
    if (text && text.length > MAX_TEXT)
      throw new InputError("The text is longer than the limit of 200,000 characters.");
    if (target) checkTarget(new Source(workspace), target);

    const request = { method, text, target, options: { ...options, ...fixed } };
    const about = takes === "target" ? target : undefined;
    const title = `${verb} · ${about ? targetLabel(about) : shorten(text ?? "", 60)}`;
    const name = about ? posix.parse(about.path).name : (text ?? "");
    const limits = methodNamed(method).limits(request.options);
    const model = choose(settings);
    const header = { title, shape: methodNamed(method).shape, request, ...namesOf(model) };
    const open = (): Opening => openNew(workspace.root, name, header);
    return { title, model, limits, workspace, settings, open };
  }

  /** `options` replace those of the same name that the run had, such as a cap. */
  planResume(
    workspace: Workspace,
    id: string,
    changes: { options: Options; answer?: string },
    settings: Settings,
  ): Plan {
    const { state } = new RunFollower(workspace.root, id);
    if (state.header.recorded) throw new InputError("This is a recorded example, which cannot be resumed.");
    const question = state.end?.question;
    if (question && !changes.answer?.trim())
      throw new InputError(`The run needs an answer to go on: ${question.text}`);
    if (!question && changes.answer) throw new InputError("This run has asked no question.");

    const request = { ...state.request, options: { ...state.request.options, ...changes.options } };
    const limits = methodNamed(request.method).limits(request.options);
    const model = chooseAgain(settings, state);
    const answer = question && { key: question.key, text: changes.answer ?? "" };
    const open = (): Opening =>
      reopen(workspace.root, id, { options: request.options, ...namesOf(model) }, answer);
    return { title: state.header.title, model, limits, workspace, settings, open };
  }

  /**
   * Carries a plan out, and resolves when the run has ended, however it ended.
   * It rejects only if there is no run to show: the model cannot be reached, say, or another process has the run.
   */
  async start(plan: Plan, watcher: Watcher): Promise<RunState> {
    const connection = await connect(plan.model, watcher);
    try {
      this.queue.setLimit(plan.settings.concurrency ?? connection.concurrency);
      return await sit(
        {
          ...plan,
          limits: limitsFor(connection, plan.limits),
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
