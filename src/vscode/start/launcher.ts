import { type Memento, window } from "vscode";
import { COMMANDS, methodNamed } from "../../engine/commands";
import type { Engine, Plan, Settings } from "../../engine/engine";
import { NoModel, SetupError } from "../../engine/model-choice";
import type { Options } from "../../run/events";
import type { Inputs } from "../inputs";
import { readConfiguration } from "../model/configuration";
import type { ModelSetup } from "../model/setup";
import type { Panels } from "../panel/panels";
import type { RunRef } from "../runs/ref";
import type { Runs } from "../runs/runs";
import type { Sittings } from "../runs/sittings";
import type { Sidebar } from "../sidebar/sidebar";
import { announceEnd } from "./announce";
import { confirmDestination } from "./destination";
import { pickEffort } from "./effort";
import { checkCanRun, snapshot } from "./folder";
import { auditJob, exploreJob, type Job } from "./jobs";
import { askChanges, resumeInput } from "./resuming";

interface Parts {
  engine: Engine;
  runs: Runs;
  sittings: Sittings;
  sidebar: Sidebar;
  panels: Panels;
  inputs: Inputs;
  setup: ModelSetup;
  memory: Memento;
}

/** Takes the user from a command to a run that has ended. Any step can be cancelled, which ends the flow quietly. */
export class Launcher {
  constructor(private readonly parts: Parts) {}

  audit(): Promise<void> {
    return this.start(auditJob);
  }

  explore(): Promise<void> {
    return this.start(() => exploreJob(this.parts.inputs));
  }

  async resume(run: RunRef, answer?: string): Promise<void> {
    const { engine, runs, inputs } = this.parts;
    checkCanRun();
    const { state } = runs.follow(run);
    const limits = methodNamed(state.request.method).limits(state.request.options);
    const changes = answer ? { options: {}, answer } : await askChanges(state, limits, inputs);
    if (!changes) return;
    const plan = (settings: Settings): Plan =>
      engine.planResume(snapshot(run.root), run.id, changes, settings);
    await this.launch(plan, resumeInput(state));
  }

  private async start(askJob: () => Promise<Job | undefined>): Promise<void> {
    const { engine, memory } = this.parts;
    checkCanRun();
    const job = await askJob();
    if (!job) return;
    const { workspace, order, input } = job;
    const { efforts } = methodNamed(COMMANDS[order.command].method);
    await this.launch((settings) => {
      const planAt = (effort: string): Promise<Plan> =>
        engine.plan(
          workspace,
          { ...order, options: { ...order.options, ...configuredCaps(), effort } },
          settings,
        );
      return pickEffort(efforts, planAt, { engine, memory });
    }, input);
  }

  /** If the model is missing or turns the run away, the user can put that right here, and the flow goes on. */
  private async launch(
    makePlan: (settings: Settings) => Plan | Promise<Plan | undefined>,
    input: string | undefined,
  ): Promise<void> {
    const { setup, memory } = this.parts;
    try {
      const plan = await makePlan(await setup.settings());
      if (plan && (await confirmDestination(plan, memory))) await this.carryOut(plan, input);
    } catch (error) {
      if (!(error instanceof SetupError)) throw error;
      const mended = await (error instanceof NoModel
        ? setup.chooseModel()
        : setup.offerMending(error.message));
      if (mended) await this.launch(makePlan, input);
    }
  }

  private async carryOut(plan: Plan, input: string | undefined): Promise<void> {
    const { engine, runs, sittings, sidebar, panels, inputs, setup } = this.parts;
    const connecting = window.setStatusBarMessage(`$(loading~spin) Connecting to ${plan.model.destination}…`);
    let revealed: Promise<void> | undefined;
    const onOpen = (run: RunRef): void => {
      connecting.dispose();
      if (input !== undefined) inputs.forget(input);
      runs.refresh();
      revealed = sidebar.reveal(run);
    };
    const state = await sittings.carryOut(engine, plan, onOpen).finally(() => {
      connecting.dispose();
      runs.refresh();
    });
    // A run can end before the sidebar has opened, and is not out of sight for that.
    await revealed;
    const run = { root: plan.workspace.root, id: state.header.id };
    const sight = panels.visibleColumn(run) !== undefined ? "panel" : sidebar.visible ? "sidebar" : "none";
    await announceEnd(run, state, sight, setup);
  }
}

function configuredCaps(): Options {
  const { budget, maxCalls } = readConfiguration();
  return { ...(budget !== undefined && { budget }), ...(maxCalls !== undefined && { maxCalls }) };
}
