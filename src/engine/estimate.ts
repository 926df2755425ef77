import type { Ended, Request, Started } from "../run/events";
import type { Amounts, Estimate, Range } from "../run/forecast";
import { journalIds, readEnds } from "../store/journal";
import { tokensIn } from "../views/summary";

/** How far a run may be from what is expected, either way, by the number of earlier runs. */
const FACTORS = [2.5, 2.2, 1.9, 1.7];
/** Beyond the furthest that an earlier run has been. */
const MARGIN = 1.1;
const MOST_REMEMBERED = 8;

/** An earlier run: what was forecast for it, and what it used. */
export interface Lesson {
  forecast: Amounts;
  used: Amounts;
}

/** A range round the forecast, moved by how wrong the forecasts of earlier runs were, and narrowed by their number. */
export function estimateOf(forecast: Amounts, lessons: Lesson[]): Estimate {
  const range = (key: keyof Amounts): Range => {
    const errors = lessons
      .map((each) => Math.log((each.used[key] ?? 0) / (each.forecast[key] ?? 0)))
      .filter(Number.isFinite);
    const bias = errors.reduce((sum, error) => sum + error / errors.length, 0);
    const seen = Math.exp(Math.max(0, ...errors.map((error) => Math.abs(error - bias))));
    const factor = Math.max(FACTORS[Math.min(errors.length, FACTORS.length - 1)] ?? 1, MARGIN * seen);
    const likely = (forecast[key] ?? 0) * Math.exp(bias);
    return { low: likely / factor, high: likely * factor };
  };
  return {
    calls: range("calls"),
    tokens: range("tokens"),
    dollars: forecast.dollars === undefined ? undefined : range("dollars"),
    minutes: range("minutes"),
    learnedFrom: lessons.length,
  };
}

/** The workspace's latest runs of the same kind, effort and models that finished in one sitting. */
export function lessonsIn(root: string, like: Pick<Started, "request" | "models">): Lesson[] {
  return journalIds(root)
    .flatMap((id) => endsOf(root, id) ?? [])
    .filter(({ header }) => kindOf(header) === kindOf(like))
    .sort((a, b) => b.header.at.localeCompare(a.header.at))
    .flatMap(({ header: { forecast }, end: { usage, seconds, failure } }) => {
      if (!forecast || seconds === undefined || failure) return [];
      const used = {
        calls: usage.calls,
        tokens: tokensIn(usage),
        dollars: usage.costUsd ?? undefined,
        minutes: seconds / 60,
      };
      return { forecast, used };
    })
    .slice(0, MOST_REMEMBERED);
}

function kindOf({
  request: { method, options, coverage },
  models,
}: {
  request: Request;
  models: string[];
}): string {
  return JSON.stringify([method, options.preset, options.effort ?? "standard", models, !coverage]);
}

/** A journal that cannot be read teaches nothing, and is no reason not to start a run. */
function endsOf(root: string, id: string): { header: Started; end: Ended } | undefined {
  try {
    return readEnds(root, id);
  } catch {
    return undefined;
  }
}
