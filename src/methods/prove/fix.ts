import { paragraphs } from "../../agent/material";
import type { Job } from "../../judging/job";
import type { Sighting } from "../../run/findings";
import { InputError } from "../../run/run";
import { changesOf, Edits } from "../../source/edits";
import { Overlaid } from "../../source/overlaid";
import type { Changes } from "../../source/patch";
import { attempt } from "../../source/read";
import { testsAndScriptsIn } from "../../views/change/touches";
import { checkInWords } from "../../views/change/work";
import { checkOf } from "../change/checks";
import { edit, type Edited, type Editing } from "../change/edit";
import { ROLES } from "./prompts";
import { type Trial, trialOf } from "./test";

/** A fix is made on top of the test, and run. It holds if the check then passes, with the test still as it was. */
export async function tryFix(
  job: Job,
  { citation, edits: proposed }: Sighting,
  test: Trial,
  cycle: number,
  last: Trial | undefined,
): Promise<Trial & { changes: Changes }> {
  const { run } = job;
  const withTest = changesOf(run.source, test.files);
  const base = new Overlaid(run.source, withTest);
  // Some languages keep a file's tests in the file.
  const bar = (path: string): string | undefined =>
    path !== citation.path && (withTest.has(path) || testsAndScriptsIn([{ path }]).length > 0)
      ? `${path} is part of the tests, or of how they are run, which a fix must leave as they are.`
      : undefined;
  const node = { id: `fix${cycle}`, parentId: test.id, kind: "fix", name: `Fix ${cycle}`, cycle };
  const fix =
    (last ? undefined : ownFix(job, node, new Edits(base, undefined, bar), proposed)) ??
    (await edit(job, {
      node,
      role: ROLES.fixer,
      prompt: paragraphs(
        `This test is in your copy, and fails.\n${test.account}`,
        last &&
          `An earlier fix came to nothing, and its edits are not in your copy. ${last.why}\n${last.account}`,
        "Mend the fault.",
      ),
      edits: new Edits(base, undefined, bar),
      notes: () => ({}),
    }));

  const changes = new Map([...withTest, ...changesOf(base, fix.files)]);
  const isIntact = test.files.every(({ path, hunks }) =>
    hunks.every(({ lines }) => addedRuns(lines).every((added) => changes.get(path)?.includes(added))),
  );
  const check = fix.files.length > 0 && isIntact ? await checkOf(run, fix.id, changes) : undefined;
  const why = check
    ? `With the test and this fix, the check ${checkInWords(check)}.`
    : isIntact
      ? `No fix was written: ${fix.summary}`
      : "The fix changes the test.";
  return { ...trialOf(job, fix, check, check?.passed ?? false, why), changes };
}

/** The stretches that a hunk adds. */
function addedRuns(lines: string[]): string[] {
  return (lines.join("\n").match(/^\+.*(\n\+.*)*/gm) ?? []).map((run) => run.replace(/^\+/gm, ""));
}

/** The fix that came with the finding, if it still fits. */
function ownFix(
  { run }: Job,
  node: Editing["node"],
  edits: Edits,
  proposed: Sighting["edits"],
): Edited | undefined {
  const fits = attempt(() => {
    for (const { path, before, after } of proposed) edits.replace({ path, old: before, new: after });
  });
  const files = edits.patch();
  if (fits instanceof InputError || files.length === 0) return undefined;
  const summary = "It is the fix that came with the finding.";
  run.put({ type: "node", ...node, title: "The finding's own fix", fields: { summary }, citations: [] });
  run.put({ type: "patch", node: node.id, files });
  return { id: node.id, summary, files };
}
