import { Halt, NO_USABLE_ANSWER } from "../../run/run";
import type { Method } from "../method";
import { capsOf } from "../options";
import { conclude } from "./conclude";
import { endingOf } from "./ending";
import { ground } from "./ground";
import { legendOf, rubricOf } from "./legend";
import { growWave } from "./round";
import { EFFORTS, settingsOf, TreeOptions } from "./settings";
import { stagesOf } from "./stages";
import type { Tree, Wave } from "./tree";
import { nextWave } from "./waves";

/** The radial tree: every node is put through twelve framings, every child is judged, and the best are grown again. */
export const tree: Method = {
  shape: "tree",
  options: TreeOptions,
  efforts: EFFORTS,
  limits: (options) => capsOf(settingsOf(options), options),
  tiers: () => ["balanced", "deep"],
  stages: (options) => stagesOf(settingsOf(options)),

  async run(run, request, loadPreset) {
    const settings = settingsOf(request.options);
    const preset = await run.step("preset", () => loadPreset(settings.preset));
    run.put(legendOf(preset));
    run.put(rubricOf(preset));

    run.put({ type: "phase", name: "Reading" });
    const job = await ground(run, preset, request, settings.focus);

    const grown: Tree = { branches: new Map(), fired: new Map(), waves: [] };
    // Having no next wave is not recorded, so a resume with a higher cap finds one.
    const planWave = (): Wave | undefined => nextWave(grown, settings).wave;
    for (let wave; (wave = await run.decide(`wave/${grown.waves.length + 1}`, planWave));) {
      await growWave(job, grown, wave);
      if (![...grown.branches.values()].some(({ cards }) => cards.length > 0)) {
        throw new Halt(
          "FAILED",
          NO_USABLE_ANSWER,
          `No ${preset.subject} could be judged, so this run says nothing either way.`,
        );
      }
    }

    if (preset.conclusion)
      run.put((await conclude(job, grown, preset.conclusion)) ?? { type: "inconclusive" });
    return endingOf(grown, settings, preset.subject);
  },
};
