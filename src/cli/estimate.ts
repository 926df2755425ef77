import type { Plan } from "../engine/engine";
import type { Estimate } from "../run/forecast";
import { capInWords, estimateInFull } from "../views/estimate";
import type { Flags } from "./flags";
import { printJson } from "./read";
import { plain } from "./style";

export function printEstimate({ title, models, limits }: Plan, estimate: Estimate, { json }: Flags): void {
  if (json) {
    printJson({ estimate, models, budget: limits.dollars, maxCalls: limits.calls });
    return;
  }
  const rows = [
    ["Models", models.join(", ")],
    ...estimateInFull(estimate),
    ["Cap", capInWords(estimate, limits)],
  ];
  process.stdout.write(
    plain(`${title}\n${rows.map(([name = "", value = ""]) => `  ${name.padEnd(9)} ${value}\n`).join("")}`),
  );
}
