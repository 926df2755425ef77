import { Uri, window } from "vscode";
import { checkEditable, fitPatch, isApplied } from "../../engine/files";
import { pathIn } from "../../engine/locate";
import type { Delivery } from "../../run/change";
import { InputError } from "../../run/run";
import { plural, shorten } from "../../run/words";
import { touchWarning } from "../../views/change/outcome";
import { execute, type Handlers } from "../commands/commands";
import { pickRun } from "../commands/pick-run";
import { notify } from "../notify";
import { patchOf, runsWithPatch } from "../runs/offers";
import type { RunRef } from "../runs/ref";
import type { Runs } from "../runs/runs";
import { checkTrusted } from "../trust";
import type { Previews } from "./previews";
import { applyRewrites, documentOf, type Rewrite } from "./rewrites";

interface Offered {
  run: RunRef;
  patch: Delivery;
  /** Of its review's tab. */
  label: string;
}

/** What can be done with the patch that a run offers. */
export function patchHandlers(
  runs: Runs,
  previews: Previews,
): Pick<Handlers, `coppice.${"reviewPatch" | "applyPatch"}`> {
  const on =
    (verb: string, act: (offered: Offered) => Promise<void>) =>
    async (given?: { run: RunRef }): Promise<void> => {
      const run = given?.run ?? (await pickRun(verb, runsWithPatch(runs)));
      if (!run) return;
      const { state } = runs.follow(run);
      const patch = patchOf(state);
      if (!patch) throw new InputError("This run has no changes to offer.");
      try {
        await act({ run, patch, label: `Changes: ${shorten(state.header.title, 50)}` });
      } catch (error) {
        if (!(error instanceof Misfit)) throw error;
        void notify("warning", error.message, {
          "Show run": () => execute("_coppice.showRun", run),
        });
      }
    };

  async function review({ run, patch, label }: Offered): Promise<void> {
    await previews.show(label, await rewritesOf(run.root, patch));
    const warnings = warningsOf(patch);
    void notify(
      warnings.length > 0 ? "warning" : "info",
      ["Your files are unchanged so far.", ...warnings].join(" "),
      {
        "Apply changes": () => execute("coppice.applyPatch", { run }),
      },
    );
  }

  async function apply({ run, patch, label }: Offered): Promise<void> {
    checkTrusted("changes can be reviewed but not applied");
    await rewritesOf(run.root, patch);
    const detail = warningsOf(patch).join("\n\n");
    if (
      detail &&
      !(await window.showWarningMessage("Apply these changes?", { modal: true, detail }, "Apply"))
    )
      return;
    await previews.close(label);
    // The files can change while the dialog is open.
    const rewrites = await rewritesOf(run.root, patch);
    await applyRewrites(rewrites);
    const unsaved = rewrites.flatMap(({ document, after }) => (after === null ? [] : (document ?? [])));
    const left = unsaved.length > 0 ? `, and left ${unsaved.length} unsaved` : "";
    void notify(
      "info",
      `Changed ${plural(rewrites.length, "file")}${left}. Undo takes it all back.`,
      left ? { Save: () => Promise.all(unsaved.map((document) => document.save())) } : {},
    );
  }

  return { "coppice.reviewPatch": on("review", review), "coppice.applyPatch": on("apply", apply) };
}

class Misfit extends InputError {}

/** Throws unless every file may be edited, and fits as the user sees it. */
async function rewritesOf(root: string, { files }: Delivery): Promise<Rewrite[]> {
  if (new Set(files.map(({ path }) => checkEditable(root, path))).size < files.length)
    throw new InputError("The patch changes one file twice, so nothing was changed.");
  const documents = new Map(
    await Promise.all(files.map(async ({ path }) => [path, await documentOf(pathIn(root, path))] as const)),
  );
  const textOf = (path: string): string | null =>
    documents.get(path)?.getText().replaceAll("\r\n", "\n") ?? null;
  if (isApplied(files, textOf)) throw new Misfit("These changes are in your files already.");
  try {
    return fitPatch(files, textOf).map(({ path, after }, index) => ({
      uri: Uri.file(pathIn(root, path)),
      document: documents.get(path),
      after: after !== null && files[index]?.crlf ? after.replaceAll("\n", "\r\n") : after,
    }));
  } catch (error) {
    throw error instanceof InputError ? new Misfit(error.message) : error;
  }
}

function warningsOf({ ready, files }: Delivery): string[] {
  const unready = ready ? undefined : "This work did not pass: it is only as far as the run got.";
  return [unready, touchWarning(files)].filter((warning) => warning !== undefined);
}
