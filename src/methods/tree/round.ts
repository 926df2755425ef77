import { SEATS } from "../../judging/panel";
import type { Ruling, Scorecard } from "../../run/records";
import { allOf, awaitedLater, StepLost } from "../../run/run";
import { type Draft, revise, write, writeSeed } from "./author";
import { judge } from "./judge";
import { sameThings } from "./merge";
import { bestFirst, type Branch, graft, isOld, type Job, newThenBest, type Tree, type Wave } from "./tree";
import { block, mergeInto, rule } from "./verdict";

/** A child that has been written and checked. Its first verdict may be still to come. */
interface Child extends Pick<Draft, "node" | "sameAs"> {
  heard: Promise<Branch>;
}

/**
 * Expand, check, judge, merge and seat the panels, each as soon as what it needs exists: a child goes to its judge
 * when it is written, merging needs the children but not their verdicts, and a panel waits only for its own set.
 */
export async function growWave(job: Job, tree: Tree, wave: Wave): Promise<void> {
  const title = wave.seeds ? "Earlier results" : `Round ${wave.round}`;
  const phase = (name: string): void => job.run.put({ type: "phase", name: `${title}: ${name}` });
  const earlier = [...tree.branches.values()];
  const hearings: Promise<Branch>[] = [];
  const adopt = async (draft: Draft): Promise<Child> => {
    job.run.put(draft.node);
    const node = draft.faults.length > 0 ? await revise(job, draft.node, draft) : draft.node;
    job.run.put(node);
    const heard = awaitedLater(hear(job, { ...draft, node }, wave.round));
    hearings.push(heard);
    return { node, sameAs: draft.sameAs, heard };
  };

  try {
    phase("writing and judging");
    const authors = [
      ...(wave.seeds ?? []).map((seed, index) => writeSeed(job, seed, index + 1)),
      ...wave.assignments.map((each) => write(job, wave, each, tree)),
    ];
    const byAuthor = authors.map(async (drafts) => allOf((await drafts).map(adopt)));
    const children = (await allOf(byAuthor)).flat();

    phase("judging and merging");
    const fresh = children.filter(({ node, sameAs }) => !node.faults && !sameAs);
    const known = earlier
      .filter(isJudged)
      .sort(bestFirst)
      .map((branch) => ({ node: branch.node, heard: Promise.resolve(branch) }));
    const sets = fresh.length > 0 ? await sameThings(job, [...known, ...fresh]) : [];
    await allOf(sets.map(async (set) => settle(job, tree, wave, await allOf(set.map(({ heard }) => heard)))));
    graft(tree, wave, await allOf(children.map(({ heard }) => heard)));
  } finally {
    // No paid answer is dropped because another step has failed.
    await Promise.allSettled(hearings);
  }
}

function isJudged({ ruling }: Branch): boolean {
  return ruling.holds !== undefined && ruling.outcome !== "merged";
}

/**
 * Gives final rulings to nodes that say the same thing. Those that differ on whether they hold never merge, so if a
 * panel turns the first down, the next is heard in its own right: a badly put finding does not bury a well put one.
 */
async function settle(job: Job, tree: Tree, wave: Wave, set: Branch[]): Promise<void> {
  const survivors = set.filter(({ node }) => tree.branches.has(node.id));
  // An earlier round's node survives its duplicates, and otherwise the best.
  const fresh = set.filter((each) => !survivors.includes(each) && isJudged(each));
  for (const branch of fresh.sort(newThenBest)) {
    const twin = (): Branch | undefined =>
      survivors.find((each) => each.ruling.holds === branch.ruling.holds && isOld(each) <= isOld(branch));
    if (!twin() && needsPanel(wave, branch)) await seatPanel(job, branch);
    const survivor = twin();
    if (survivor) branch.ruling = mergeInto(survivor.node.id, branch.node, branch.ruling);
    else survivors.push(branch);
    job.run.put(branch.ruling);
  }
}

function needsPanel({ panel }: Wave, { ruling: { outcome } }: Branch): boolean {
  return panel === "all"
    ? outcome !== "blocked" && outcome !== "merged"
    : panel === "advancing" && outcome === "advances";
}

/** Takes a checked child to its first verdict. */
async function hear(job: Job, draft: Draft, round: number): Promise<Branch> {
  const { run, preset } = job;
  let { node } = draft;
  const ruled = (ruling: Ruling, cards: Scorecard[] = []): Branch => {
    run.put({ ...ruling, provisional: cards.length > 0 || undefined });
    return { node, round, cards, ruling };
  };

  if (draft.sameAs) return ruled(mergeInto(draft.sameAs, node));
  if (node.faults)
    return ruled(block(preset, node, `It failed the checks, so no judge saw it. ${node.faults.join(" ")}`));

  let card = await judge(job, node, 1);
  if (card instanceof StepLost)
    return ruled(block(preset, node, `Its judge gave no verdict: ${card.message}`));
  if (card.question) {
    const answered = await revise(job, node, { question: card.question });
    if (answered !== node) {
      run.put((node = answered));
      const again = await judge(job, node, 1, 2);
      if (!(again instanceof StepLost)) card = again;
    }
  }
  return ruled(rule(preset, node, [card]), [card]);
}

async function seatPanel(job: Job, branch: Branch): Promise<void> {
  const seats = Array.from({ length: SEATS - 1 }, (_, index) => index + 2);
  const others = await allOf(seats.map((seat) => judge(job, branch.node, seat)));
  branch.cards.push(...others.filter((card): card is Scorecard => !(card instanceof StepLost)));
  branch.ruling = rule(job.preset, branch.node, branch.cards, SEATS);
}
