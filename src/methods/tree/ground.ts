import * as z from "zod";
import type { AgentRun } from "../../agent/agent-run";
import { answerParts } from "../../agent/answer-parts";
import { ask } from "../../agent/ask";
import { checkCitations } from "../../agent/evidence";
import { promptRoom } from "../../agent/fit";
import { paragraphs } from "../../agent/material";
import { inUse } from "../../models/lineup";
import type { Preset } from "../../presets/preset";
import { type Request, targetsOf } from "../../run/events";
import type { Node } from "../../run/records";
import { needed } from "../../run/run";
import { ROOT } from "../../run/state";
import { shorten } from "../../run/words";
import { targetLabel } from "../../source/target";
import { fileCitations } from "../../views/entries";
import { sourceBrief, survey } from "../brief";
import { findsFaults } from "./legend";
import { AUTHOR } from "./prompts/author";
import { GROUNDER, groundPrompt, requestMaterial, rootMaterial } from "./prompts/ground";
import { quotableIn } from "./quotable";
import type { Job } from "./tree";

interface Grounding {
  root: Pick<Node, "fields" | "citations">;
  /** Why the input cannot be worked on as it is, and the one question that would mend that. */
  doubt?: { reason: string; question: string };
}

const REASON_OF_FIT = { wrong_kind: "root_unparseable", too_vague: "root_underspecified" };

/** Reads the subject and its surroundings, fills the root's fields, and returns what all later steps work from. */
export async function ground(run: AgentRun, preset: Preset, request: Request, focus?: string): Promise<Job> {
  const { text, target } = request;
  const around = await run.step("root/survey", () => survey(run, request, preset.contextPaths));
  const scope = findsFaults(preset) ? target : undefined;
  const models = inUse(run.models, ["balanced", "deep"]);
  const room = Math.min(...models.map((model) => promptRoom(model, AUTHOR)));
  const quotable = models.some(({ small }) => small) ? quotableIn(run, request) : undefined;
  const jobFor = (said: string | undefined, related = around.related): Job => ({
    run,
    preset,
    words: paragraphs(said, focus),
    focus,
    scope,
    brief: paragraphs(
      sourceBrief(run, targetsOf(request), { ...around, related }, { models, room }),
      requestMaterial(preset, said, target),
    ),
    quotable,
  });

  let said = text;
  // A small model that may ask will ask at random.
  let grounding = await read(jobFor(said), "root/ground", !run.models.balanced.small);
  if (grounding.doubt) {
    const { question, reason } = grounding.doubt;
    const answer = run.question(
      { key: "root", text: question },
      { status: "EARLY_STOP", reason, message: "The run needs an answer to go on." },
    );
    said = paragraphs(text, `Asked: ${question}`, `Answer: ${answer}`);
    grounding = await read(jobFor(said), "root/ground/answered", false);
  }
  const { root } = grounding;
  const title = scope ? targetLabel(scope) : shorten(text ?? "", 100);
  run.put({ type: "node", id: ROOT, kind: "root", title, ...root });

  // What the first reading relied on, every later step would otherwise have to fetch for itself.
  const cited = fileCitations(root).map(({ path }) => path);
  const job = jobFor(said, [...cited, ...around.related]);
  return { ...job, brief: paragraphs(job.brief, rootMaterial(root.fields)) };
}

async function read(
  { run, preset, words, brief, quotable }: Job,
  key: string,
  mayAsk: boolean,
): Promise<Grounding> {
  const parts = answerParts(run.models.balanced.small, quotable);
  const fields = preset.rootFields.map(
    ({ key, description }) =>
      [
        key,
        z.object({ citations: parts.citations("What it rests on."), text: parts.text(description) }),
      ] as const,
  );
  const plain = z.object({ fields: z.object(Object.fromEntries(fields)) });
  const asking = plain.extend({
    fit: z.enum(["ready", "wrong_kind", "too_vague"]),
    question: z.string().describe("Empty if it is ready. Otherwise, the one question for the user."),
  });
  const schema: z.ZodType<z.infer<typeof plain> & Partial<z.infer<typeof asking>>> = mayAsk ? asking : plain;

  const grounding = await needed(
    ask(run, {
      key,
      role: GROUNDER,
      shared: brief,
      own: groundPrompt(preset, mayAsk),
      schema,
      check({ fields, fit = "ready", question = "" }) {
        const entries = Object.entries(fields);
        const cited = checkCitations(
          run.source,
          entries.flatMap(([, field]) => field.citations),
          words,
        );
        const root = {
          fields: Object.fromEntries(entries.map(([key, { text }]) => [key, cited.correct(text)])),
          citations: cited.citations,
        };
        const doubt =
          fit !== "ready" && question.trim() !== "" ? { reason: REASON_OF_FIT[fit], question } : undefined;
        return { value: { root, doubt }, faults: doubt ? [] : cited.faults };
      },
    }),
    "The input could not be read",
  );
  return grounding.value;
}
