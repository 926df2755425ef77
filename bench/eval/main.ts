// `npm run eval -- FOLDER [--only ID,ID] [--bugs FILE] [--effort EFFORT] [--jobs N]`. docs/benchmarks.md has the method.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import PQueue from "p-queue";
import { choose, connect } from "../../src/engine/model-choice";
import { messageOf } from "../../src/run/run";
import { hashOf } from "../../src/text/hash";
import { type Bug, fetchPackage, readBugs, SIDES } from "./cases";
import { audit, grade, review } from "./reviewers";
import { COLUMNS, count, type Counts, type Report, total } from "./score";

const PASSED_ON = /^(COPPICE_\w+|(ANTHROPIC|OPENAI)_API_KEY|PATH|HOME|SystemRoot|(HTTPS?|NO)_PROXY)$/i;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string" },
      bugs: { type: "string", default: "bench/eval/bugs.json" },
      effort: { type: "string", default: "quick" },
      jobs: { type: "string", default: "2" },
    },
  });
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_ON.test(name)));
  const { COPPICE_PROVIDER: provider, COPPICE_MODEL: model, COPPICE_BASE_URL: baseUrl } = env;
  // A key that happens to be set must not be enough to start spending.
  if (positionals.length !== 1 || !model)
    throw new Error("Name a folder for the work, and a model in COPPICE_MODEL: npm run eval -- FOLDER");
  const all = readBugs(values.bugs);
  const bugs = (values.only?.split(",") ?? all.map(({ id }) => id)).map((id) => {
    const bug = all.find((each) => each.id === id);
    if (!bug) throw new Error(`There is no bug ${id}. There are: ${all.map((each) => each.id).join(", ")}.`);
    return bug;
  });

  const folder = resolve(positionals[0], hashOf(model).slice(0, 8));
  mkdirSync(folder, { recursive: true });
  const watcher = { signal: new AbortController().signal, onProgress: console.error };
  const connection = await connect(
    choose({ provider, model, baseUrl, env, allowEmbedded: true }),
    ["balanced"],
    watcher,
  );
  const queue = new PQueue({ concurrency: Number(values.jobs) });

  /** Each answer is paid for once, even where two bugs share a file, or the evaluation is begun again. */
  const begun = new Map<string, Promise<unknown>>();
  function kept<T>(key: unknown[], work: () => Promise<T>): Promise<T> {
    const file = join(folder, `${key[0]}-${hashOf(JSON.stringify(key)).slice(0, 12)}.json`);
    const make = async () => {
      if (!existsSync(file)) writeFileSync(file, JSON.stringify(await queue.add(work), null, 2));
      return JSON.parse(readFileSync(file, "utf8"));
    };
    if (!begun.has(file)) begun.set(file, make());
    return begun.get(file) as Promise<T>;
  }

  const { balanced } = connection.models;
  const reviewers: Record<string, (root: string, file: string) => Promise<Report[]>> = {
    [`${values.effort} audit`]: (root, file) => audit(root, file, values.effort, env),
    "plain prompt": (root, file) => review(balanced, root, file),
  };

  async function evaluate(bug: Bug): Promise<{ id: string; name: string; counts: Counts }[]> {
    const trials = await Promise.all(
      SIDES.flatMap((side) => {
        const root = fetchPackage(bug, side, folder);
        return Object.entries(reviewers).map(async ([name, reviewer]) => {
          const reports = await kept([name, bug.package, bug[side], bug.file], () =>
            reviewer(root, bug.file),
          );
          return { side, root, name, reports };
        });
      }),
    );
    const texts = trials.flatMap(({ reports }) => reports.map(({ text }) => text));
    const same = await kept(["grades", bug.id, texts], () => grade(balanced, bug, texts));
    console.error(`${bug.id} is graded.`);
    return trials.map(({ side, root, name, reports }) => {
      const graded = reports.map((report) => ({ ...report, describes: same.includes(report.text) }));
      const textOf = (path: string) =>
        existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined;
      return { id: bug.id, name, counts: count(bug, side, graded, textOf) };
    });
  }

  const outcomes = await Promise.allSettled(bugs.map(evaluate));
  await queue.onIdle();
  await connection.close();
  const results = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? outcome.value : []));
  const graded = [...new Set(results.map(({ id }) => id))];
  const row = (cells: unknown[]) => console.log(`| ${cells.join(" | ")} |`);
  const head = ["bug", "reviewer", ...Object.values(COLUMNS)];
  console.log(`Reviewed and graded by ${model}, against model-labelled bugs.\n`);
  for (const cells of [head, head.map(() => "---")]) row(cells);
  for (const ids of [...graded.map((id) => [id]), ...(graded.length > 1 ? [graded] : [])]) {
    for (const name of Object.keys(reviewers)) {
      const counts = results
        .filter((each) => each.name === name && ids.includes(each.id))
        .map((each) => each.counts);
      row([ids.length > 1 ? `all ${ids.length}` : ids[0], name, ...Object.values(total(counts))]);
    }
  }
  for (const [index, outcome] of outcomes.entries()) {
    if (outcome.status === "fulfilled") continue;
    console.error(
      `${bugs[index].id} is left out, and running this again goes on with it: ${messageOf(outcome.reason)}`,
    );
    process.exitCode = 1;
  }
}

await main().catch((error) => {
  console.error(messageOf(error));
  process.exitCode = 2;
});
