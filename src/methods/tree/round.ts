import type { Node, Ruling, Scorecard } from "../../run/records";
import { allOf, StepLost } from "../../run/run";
import { type Draft, revise, write } from "./author";
import { judge } from "./judge";
import { findDuplicates } from "./merge";
import { type Branch, graft, type Job, type Tree, type Wave } from "./tree";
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
  const key = `wave/${tree.waves.length + 1}/merge`;
  for (const { duplicate, survivor, why } of await findDuplicates(job, key, earlier, fresh)) {
    duplicate.ruling = mergeInto(survivor.node.id, duplicate.node, why, duplicate.ruling);
  }

  const needsPanel = ({ ruling }: Branch): boolean =>
    wave.panel === "all"
      ? ["advances", "kept", "pruned"].includes(ruling.outcome)
      : wave.panel === "advancing" && ruling.outcome === "advances";
  if (fresh.some(needsPanel)) phase("judges' panels");
  await allOf(
    fresh.map(async (branch) => {
      if (needsPanel(branch)) await seatPanel(job, branch);
      run.put(branch.ruling);
    }),
  );

  graft(tree, wave, fresh);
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
  if (draft.sameAs)
    return ruled(mergeInto(draft.sameAs, node, "Its author found nothing that differs from that one."));
  if (draft.faults.length > 0) adopt(await revise(job, node, draft));
  if (node.faults)
    return ruled(block(preset, node, `It failed the checks, so no judge saw it. ${node.faults.join(" ")}`));

  let card = await judge(job, node, 1);
  if (card instanceof StepLost)
    return ruled(block(preset, node, `Its judge gave no verdict: ${card.message}`));
  if (card.question) {
    const answered = await revise(job, node, { question: card.question });
    if (answered !== node && !answered.faults) {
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
