import type { AgentRun } from "../../agent/agent-run";
import { type Coverage, type Unit, unitTitle } from "../../run/coverage";
import type { Ending } from "../../run/events";
import { mentionsIn } from "../../run/mentions";
import { attempt } from "../../run/run";
import { plural } from "../../run/words";
import { touches } from "../../source/target";
import { diffOfUnit } from "../../source/units/changes";
import { mergeAcross } from "./across";
import { endingOf } from "./ending";
import { identify } from "./identify";
import { changeMaterial, LONGEST_DIFF } from "./prompts/ground";
import type { Setup } from "./setup";
import { growEach, type Plot } from "./side-by-side";

/** A large target: a tree for each unit, and then one list of what they found. */
export async function growUnits(run: AgentRun, setup: Setup, coverage: Coverage): Promise<Ending> {
  const { preset, settings } = setup;
  const { units } = coverage;
  if (units.length === 0) return { status: "DONE", message: "There was nothing to look at." };
  // A unit's lines were counted in today's text, and its turn may not come until tomorrow.
  for (const { path } of units) attempt(() => run.source.read(path));

  if (setup.glossary)
    run.put({ type: "notice", text: "A target of several units is not held against a term sheet." });
  const seeds = seedsByUnit(run, setup.seeds, units);
  const plots = units.map((unit) =>
    plotOf(run, { ...setup, seeds: seeds.get(unit) ?? [], glossary: undefined }, unit, coverage),
  );
  const trees = await growEach(run, plots, (done) => `${done} of ${plural(units.length, "unit")} done`);
  await mergeAcross(run, preset, trees);
  if (preset.severity) {
    const grown = new Set(trees.map(({ root }) => root));
    const open = new Set(units.filter(({ id }) => !grown.has(id)).map(({ path }) => path));
    await identify(
      run,
      trees,
      units.filter((unit) => !open.has(unit.path)),
    );
  }
  return endingOf(trees, settings, preset.subject, units.length - trees.length);
}

function plotOf(run: AgentRun, setup: Setup, unit: Unit, { changes }: Coverage): Plot {
  const { id, path, ranges } = unit;
  const target = { path, ranges };
  return {
    scope: { id, title: unitTitle(unit), target },
    async prepare() {
      const diff =
        changes && unit.was !== undefined
          ? await run.step(`${id}/diff`, () => diffOfUnit(run.source, changes.base, unit))
          : undefined;
      const hasDiff = diff !== undefined && diff.length <= LONGEST_DIFF;
      if (diff !== undefined && !hasDiff) {
        const text = `Only the start of the change to ${path} was shown, so none of its faults counts as there before.`;
        run.put({ type: "notice", text });
      }
      const subject = { target, unit: { change: changes && changeMaterial(diff), hasDiff }, mayAsk: false };
      // The caps on spending, and where the reports go, change no result.
      const { preset, profile, seeds, settings } = setup;
      const shaping = {
        ...settings,
        budget: undefined,
        maxCalls: undefined,
        out: undefined,
        seedFrom: undefined,
      };
      return { setup, subject, madeFrom: [subject, preset, profile, seeds, shaping] };
    },
  };
}

/** Each goes to the unit that holds the first place that it mentions. */
function seedsByUnit(run: AgentRun, seeds: string[], units: Unit[]): Map<Unit, string[]> {
  const paths = [...new Set(units.map(({ path }) => path))];
  const placed = new Map<Unit, string[]>();
  let homeless = 0;
  for (const seed of seeds) {
    const [place] = mentionsIn(seed, paths);
    const unit = units.find((each) => (place ? touches(each, place) : seed.includes(each.path)));
    if (unit) placed.set(unit, [...(placed.get(unit) ?? []), seed]);
    else homeless++;
  }
  if (homeless > 0)
    run.put({
      type: "notice",
      text: `${plural(homeless, "earlier result")} named no place in this target, and went unjudged.`,
    });
  return placed;
}
