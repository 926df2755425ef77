import type { Preset, RootKind } from "../../presets/preset";
import { InputError } from "../../run/run";
import { ROOT } from "../../run/state";
import { humanize, listed, shorten } from "../../run/words";
import { targetLabel } from "../../source/target";
import type { Method, Takes } from "../method";
import { capsOf } from "../options";
import { conclude } from "./conclude";
import { endingOf } from "./ending";
import { grow } from "./grow";
import { identify } from "./identify";
import { findsFaults, legendOf, rubricOf } from "./legend";
import { EFFORTS, settingsOf, TreeOptions } from "./settings";
import { prepareGrowth, setupOf } from "./setup";
import { stagesOf } from "./stages";
import { growUnits } from "./units";

export const TAKES: Record<RootKind, Takes> = {
  code: "code",
  artifact: "document",
  "design-prompt": "question",
  topic: "topic",
};

/** The radial tree: every node is put through twelve framings, every child is judged, and the best are grown again. */
export const tree: Method = {
  shape: "tree",
  options: TreeOptions,
  steerable: true,
  efforts: EFFORTS,
  limits: (options) => capsOf(settingsOf(options), options),
  tiers: () => ["balanced", "deep"],
  stages: (options) => stagesOf(settingsOf(options)),

  prepare(supplies, options) {
    const { shelf } = supplies;
    if (options.preset === undefined)
      throw new InputError(
        `Name a preset (--preset). There are ${listed(shelf.presets().map(({ name }) => name))}.`,
      );
    const preset = shelf.preset(String(options.preset));
    const prepared = prepareGrowth(supplies, preset, { ...options, preset: preset.name });
    return {
      ...prepared,
      given: { preset, ...prepared.given },
      takes: TAKES[preset.rootKind],
      title: humanize(preset.name),
    };
  },

  async run(run, request) {
    const preset = run.given("preset") as (Preset & { own?: string }) | undefined;
    if (!preset) throw new InputError("This run was cut off before it had begun. Start it again.");
    const setup = await setupOf(run, preset, request.options);
    run.put(legendOf(preset));
    run.put(rubricOf(preset));
    if (preset.own) run.put({ type: "notice", text: `It used the preset in ${preset.own}.` });
    if (request.coverage) return growUnits(run, setup, request.coverage);

    const { target, text } = request;
    const title = target && findsFaults(preset) ? targetLabel(target) : shorten(text ?? "This project", 100);
    const { job, tree } = await grow(run, setup, { ...request, root: ROOT, title, mayAsk: true });
    if (preset.severity && target) await identify(run, [tree], [target]);
    if (preset.conclusion)
      run.put((await conclude(job, tree, preset.conclusion)) ?? { type: "inconclusive" });
    return endingOf([tree], setup.settings, preset.subject);
  },
};
