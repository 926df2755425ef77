import { version } from "../../package.json";
import type { AgentRun } from "../agent/agent-run";
import type { Step } from "../run/events";
import { lookAgain } from "../source/looks";
import type { Sight, Source } from "../source/source";
import { loadUnit, saveUnit } from "../store/units";
import { hashOf } from "../text/hash";
import type { Journal } from "./journal";

type Parts = Pick<AgentRun, "source" | "caller" | "models" | "attended">;

const hashOfValue = (value: unknown): string => hashOf(JSON.stringify([value]));

/** All that a method holds. */
export function agentRun(journal: Journal, parts: Parts): AgentRun {
  const { step, decide, draft, given, steering, put, question, state } = journal;
  const { root } = parts.source.workspace;

  const run: AgentRun = {
    ...{ step, decide, draft, given, steering, put, question },
    ...parts,
    async scope(scope, work, madeFrom) {
      const keys = new Set<string>();
      let hasGrown = false as boolean;
      const once = <T>(step: Omit<Step, "type">, make: () => T | Promise<T>): Promise<T> => {
        keys.add(step.key);
        hasGrown ||= !state.steps.has(step.key);
        return journal.once({ type: "step", ...step, scope }, make);
      };
      const scoped: AgentRun = {
        ...run,
        step: (key, make) => once({ key }, make),
        decide: (key, choose) => once({ key, decision: true }, choose),
      };
      if (madeFrom === undefined) return work(scoped);

      const key = hashOfValue([version, state.provider, state.places, scope, madeFrom]);
      const begun = `${scope}/begun`;
      if (!state.steps.has(begun) && !state.request.options.fresh) await reuse(journal, parts.source, key);
      const isUnchanged = (await scoped.step(begun, () => key)) === key;
      const result = await work({ ...scoped, source: noting(journal, parts.source, scope) });

      if (hasGrown && isUnchanged && state.steering.length === 0) {
        const steps = [...keys].flatMap((each) => state.steps.get(each) ?? []);
        const looks = [...(state.looks.get(scope)?.values() ?? [])];
        saveUnit(root, key, { work: { type: "reused", scope, from: state.header.id, steps }, looks });
      }
      return result;
    },
  };
  return run;
}

/** The looks go in the journal as they happen, since a resume does not repeat those of finished steps. */
function noting({ state, put }: Journal, source: Source, scope: string): Source {
  return source.notedBy((sight, result) => {
    const at = JSON.stringify(sight);
    if (!state.looks.get(scope)?.has(at)) put({ type: "look", scope, at, hash: hashOfValue(result) });
  });
}

async function reuse(journal: Journal, source: Source, key: string): Promise<void> {
  const kept = loadUnit(source.workspace.root, key);
  if (!kept) return;
  for (const { at, hash } of kept.looks) {
    if (hashOfValue(await lookAgain(source, JSON.parse(at) as Sight)) !== hash) return;
  }
  for (const look of kept.looks) journal.put(look);
  journal.append(kept.work);
}
