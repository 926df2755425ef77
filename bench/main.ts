// `npm run bench -- [group…] [--speed N]`. docs/benchmarks.md has the method.
import { parseArgs } from "node:util";
import { gameOf24 } from "./game-of-24";
import { GROUPS as SIMULATED } from "./rows";
import { soak } from "./soak";
import { start } from "./start";
import { steps } from "./steps";
import { thoughts } from "./thoughts";
import { views } from "./views";

const GROUPS: typeof SIMULATED = {
  ...SIMULATED,
  soak,
  steps,
  thoughts,
  start,
  views,
  "game-of-24": gameOf24,
};

const { values, positionals } = parseArgs({
  options: { speed: { type: "string", default: "1" } },
  allowPositionals: true,
});
const speed = Number(values.speed);
if (!(speed > 0) || positionals.some((name) => !Object.hasOwn(GROUPS, name))) {
  console.error(`Usage: npm run bench -- [${Object.keys(GROUPS).join(" | ")}]… [--speed N]`);
  process.exit(2);
}

console.log("No figure is from a real model: where one is needed, it is simulated or scripted.\n");
console.log("| what | measured | goal | runs that meet it |\n| --- | --- | --- | --- |");
for (const name of positionals.length > 0 ? positionals : Object.keys(GROUPS)) {
  for (const { what, measured, goal, met } of await GROUPS[name](speed)) {
    console.log(`| ${what} | ${measured} | ${goal} | ${met.filter(Boolean).length} of ${met.length} |`);
  }
}
