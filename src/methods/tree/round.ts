import type { Node, Ruling, Scorecard } from "../../run/records";
import { allOf, StepLost } from "../../run/run";
import { type Draft, revise, write } from "./author";
import { judge } from "./judge";
import { sameThings } from "./merge";
import { bestFirst, type Branch, graft, type Job, type Tree, type Wave } from "./tree";
import { block, mergeInto, rule } from "./verdict";

const PANEL_SEATS = 3;

/** Expand, check and judge; then merge; then the panels. Each child goes on as soon as it has been written. */
export async function growWave(job: Job, tree: Tree, wave: Wave): Promise<void> {
  const { run } = job;
  const phase = (name: string): void => run.put({ type: "phase", name: `Round ${wave.round}: ${name}` });
  const earlier = [...tree.branches.values()];

  phase("writing and judging");
  const byAuthor = await allOf(
    wave.assignments.map(async (assignment) => {
      const drafts = await write(job, wave, assignment, earlier);
      return allOf(drafts.map((draft) => hear(job, draft, wave.round)));
    }),
  );
  const fresh = byAuthor.flat();

  phase("merging duplicates");
  const judged = (branches: Branch[]): Branch[] =>
    branches.filter(({ ruling }) => ruling.holds && ruling.outcome !== "merged").sort(bestFirst);
  // In this order, an earlier round's node survives its duplicates, and otherwise the best.
  const sets = judged(fresh).length > 0 ? await sameThings(job, [...judged(earlier), ...judged(fresh)]) : [];

  if (fresh.some((branch) => needsPanel(wave, branch))) phase("judges' panels");
  await allOf(sets.map((set) => settle(job, tree, wave, set)));
  graft(tree, wave, fresh);
}

/**
 * Gives final rulings to nodes that say the same thing. Those that differ on whether they hold never merge, so if a
 * panel turns the first down, the next is heard in its own right: a badly put finding does not bury a well put one.
 */
async function settle(job: Job, tree: Tree, wave: Wave, set: Branch[]): Promise<void> {
  const survivors = set.filter(({ node }) => tree.branches.has(node.id));
  for (const branch of set.filter(({ node }) => !tree.branches.has(node.id))) {
    const twin = (): Branch | undefined =>
      survivors.find(({ ruling }) => ruling.holds === branch.ruling.holds);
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

/** Takes a child from its author to its first verdict. */
async function hear(job: Job, draft: Draft, round: number): Promise<Branch> {
  const { run, preset } = job;
  let { node } = draft;
  const ruled = (ruling: Ruling, cards: Scorecard[] = []): Branch => {
    run.put({ ...ruling, provisional: cards.length > 0 || undefined });
    return { node, round, cards, ruling };
  };
  const adopt = (revised: Node): void => run.put((node = revised));

  run.put(node);
  if (draft.sameAs) return ruled(mergeInto(draft.sameAs, node));
  if (draft.faults.length > 0) adopt(await revise(job, node, draft));
  if (node.faults)
    return ruled(block(preset, node, `It failed the checks, so no judge saw it. ${node.faults.join(" ")}`));

  let card = await judge(job, node, 1);
  if (card instanceof StepLost)
    return ruled(block(preset, node, `Its judge gave no verdict: ${card.message}`));
  if (card.question) {
    const answered = await revise(job, node, { question: card.question });
    if (answered !== node) {
      adopt(answered);
      const again = await judge(job, node, 1, 2);
      if (!(again instanceof StepLost)) card = again;
    }
  }
  return ruled(rule(preset, node, [card]), [card]);
}

async function seatPanel(job: Job, branch: Branch): Promise<void> {
  const seats = Array.from({ length: PANEL_SEATS - 1 }, (_, index) => index + 2);
  const others = await allOf(seats.map((seat) => judge(job, branch.node, seat)));
  branch.cards.push(...others.filter((card): card is Scorecard => !(card instanceof StepLost)));
  branch.ruling = rule(job.preset, branch.node, branch.cards, PANEL_SEATS);
}
