import { ModelError } from "./error";
import { inUse, mapLineup, TIERS } from "./lineup";
import type { Connection, ConnectOptions, Lineup, Model, Price, Tier } from "./model";
import { shownName } from "./names";
import { type Route, routeOf } from "./route";
import { filledIn, type ModelSettings, namedIn, parsePrice } from "./settings";

export interface ModelChoice extends Pick<Route, "provider" | "destination" | "download"> {
  /** Safe to show: never a path. */
  names: Lineup<string>;
  prices(): Promise<Lineup<Price | undefined>>;
  /** Only the models of `tiers` and the judges' have to exist. Any other tier stands for the first of them. */
  connect(options: ConnectOptions, tiers?: Tier[]): Promise<Connection>;
}

/** Makes no network call and loads no SDK, so a door can show the choice before anything leaves the machine. */
export function chooseModel(given: ModelSettings): ModelChoice | undefined {
  const settings = filledIn(given);
  const route = routeOf(settings);
  if (!route) return undefined;
  const { provider, destination, download } = route;
  const names = lineupOf(settings, route);
  const price = settings.price === undefined ? undefined : parsePrice(settings.price);
  return {
    provider,
    destination,
    download,
    names: mapLineup(names, shownName),
    prices: () => resolved(names, TIERS, async (name) => price ?? route.priceOf?.(name)),
    async connect(options, tiers = TIERS) {
      const way = await route.connect(options);
      const close = (): Promise<void> => way.close();
      try {
        const models = await resolved(names, tiers, async (name) =>
          priced(await way.open(name, settings.window), price),
        );
        return { models, local: way.local, concurrency: way.concurrency, close };
      } catch (error) {
        await close();
        throw error;
      }
    },
  };
}

function lineupOf(settings: ModelSettings, { provider, usual, destination }: Route): Lineup<string> {
  const named = namedIn(settings);
  if (provider === "embedded" && typeof usual === "string") {
    if (named.some((name) => name !== settings.model))
      throw new ModelError(
        "setup",
        "The embedded provider loads one model; name it alone, and none for a tier or for judges.",
      );
    return { deep: usual, balanced: usual, fast: usual, judges: [] };
  }
  const nameOf = (tier: Tier): string => {
    const name =
      settings[`${tier}Model`] ??
      settings.model ??
      (typeof usual === "object" ? usual[tier] : usual) ??
      named[0];
    if (name === undefined)
      throw new ModelError("setup", `No model is set; name one that ${destination} serves.`);
    return name;
  };
  return {
    deep: nameOf("deep"),
    balanced: nameOf("balanced"),
    fast: nameOf("fast"),
    judges: settings.judgeModels ?? [],
  };
}

/** Each name is looked up once, however many places it has. */
async function resolved<T>(
  names: Lineup<string>,
  tiers: Tier[],
  lookUp: (name: string) => Promise<T>,
): Promise<Lineup<T>> {
  const wanted = inUse(names, tiers);
  const found = await Promise.all(wanted.map(lookUp));
  return mapLineup(names, (name) => found[Math.max(0, wanted.indexOf(name))] as T);
}

function priced(model: Model, price: Price | undefined): Model {
  if (!price) return model;
  return {
    get info() {
      return { ...model.info, price };
    },
    send: (request, options) => model.send(request, options),
  };
}
