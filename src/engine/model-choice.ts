import type { Limits } from "../agent/budget";
import type { Caps } from "../methods/method";
import { chooseModel, type ModelChoice, type ModelSettings } from "../models/connect";
import { ModelError } from "../models/error";
import type { Connection, ConnectOptions, Tier } from "../models/model";
import { InputError } from "../run/run";
import type { RunState } from "../run/state";

type Names = Pick<RunState, "provider" | "models">;

/** The model, its address or its key is wrong. A door can offer to change them, and then plan again. */
export class SetupError extends InputError {}

/** No model is set up. A door can offer to set one up, and then plan again. */
export class NoModel extends SetupError {}

export function choose(settings: ModelSettings): ModelChoice {
  let choice: ModelChoice | undefined;
  try {
    choice = chooseModel(settings);
  } catch (error) {
    asSetupError(error);
  }
  if (!choice) throw new NoModel("No model is set up. Set an API key, or the address of a local server.");
  return choice;
}

/** For a resume. A forgotten flag must not send the code elsewhere, or to a dearer model. */
export function chooseAgain(settings: ModelSettings, before: Names, tiers: Tier[]): ModelChoice {
  const choice = choose(settings);
  const same = namesOf(choice, tiers).models.join() === before.models.join();
  const onPurpose = settings.model?.trim() || (settings.provider && choice.provider !== before.provider);
  if (same || onPurpose) return choice;
  throw new SetupError(
    `This run used ${before.models.join(", ")}, which is not the default. Name the model to go on with.`,
  );
}

export function connect(choice: ModelChoice, options: ConnectOptions): Promise<Connection> {
  return choice.connect(options).catch(asSetupError);
}

/** What a journal says of a choice. */
export function namesOf({ provider, names }: ModelChoice, tiers: Tier[]): Names {
  return { provider, models: [...new Set(tiers.map((tier) => names[tier]))] };
}

/** The caps that apply, now that it is known whether the models have a price. */
export function limitsFor(
  { models, local }: Connection,
  tiers: Tier[],
  { dollars, calls, setByUser }: Caps,
): Limits {
  const unpriced = tiers.map((tier) => models[tier]).find(({ info }) => !info.price)?.info.name;
  if (unpriced && !local && setByUser.dollars && !setByUser.calls) {
    throw new InputError(
      `${unpriced} has no known price, so a budget in dollars cannot be kept. Cap its calls as well.`,
    );
  }
  return { dollars, calls: unpriced || setByUser.calls ? calls : Infinity };
}

function asSetupError(error: unknown): never {
  throw error instanceof ModelError ? new SetupError(error.message) : error;
}
