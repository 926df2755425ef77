import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { fileMaterial, material, paragraphs } from "../../src/agent/material";
import { readAnswer } from "../../src/agent/shape";
import { callOnce } from "../../src/engine/one-call";
import type { Model } from "../../src/models/model";
import { linesOf, normalizeText } from "../../src/source/decode";
import { hashOf } from "../../src/text/hash";
import type { Bug } from "./cases";
import type { Report } from "./score";

const PLAIN = "Review this file for bugs. Report each bug that you find. Your answer is one JSON object.";

const GRADER = `You hold reports from a code review against one known fault. For each report, say whether it describes that same fault: the same cause, with the same kind of wrong result. It may use another example. A report of a different problem on the same lines does not, and nor does one so vague that a reader could not find the fault from it. Do not ask whether the reports are true. Your answer is one JSON object.`;

async function askOnce<T>(model: Model, system: string, own: string, schema: z.ZodType<T>): Promise<T> {
  const { reply } = await callOnce(
    model,
    { system, own, schema, maxTokens: 16_000 },
    { signal: new AbortController().signal },
  );
  const read = readAnswer(reply.text, schema);
  if ("faults" in read) throw new Error(`${model.info.name} gave no usable answer: ${read.faults[0]}`);
  return read.value;
}

/** The confirmed findings of an audit by the built command line. Its folder of reports makes a second go a resume. */
export async function audit(
  root: string,
  file: string,
  effort: string,
  env: NodeJS.ProcessEnv,
): Promise<Report[]> {
  const out = `.specs/trees/${hashOf(file).slice(0, 8)}-${effort}`;
  const args = [
    "audit",
    join(root, file),
    "--workspace",
    root,
    "--effort",
    effort,
    "--out",
    join(root, out),
    "--no-online",
    "--json",
  ];
  const stdout = await new Promise<string>((resolve, reject) =>
    execFile(process.execPath, ["dist/cli.js", ...args], { env, maxBuffer: Infinity }, (error, text, said) =>
      error ? reject(new Error(said.trim().split("\n").slice(-2).join(" "))) : resolve(text),
    ),
  );
  type Found = {
    verdict: string;
    title: string;
    fields: Record<string, string>;
    citations: Report["places"];
  };
  return (JSON.parse(stdout).nodes as Found[])
    .filter(({ verdict }) => verdict === "CONFIRMED")
    .map(({ title, fields, citations }) => ({
      text: `${title}. ${Object.values(fields)[0]}`,
      places: citations,
    }));
}

/** One plain prompt, with the file's lines numbered as an audit has them. */
export async function review(model: Model, root: string, path: string): Promise<Report[]> {
  const lines = linesOf(normalizeText(readFileSync(join(root, path), "utf8")));
  const bug = z.object({
    title: z.string(),
    description: z.string(),
    startLine: z.int(),
    endLine: z.int(),
    quote: z.string().describe("The code at fault, copied exactly."),
  });
  const { bugs } = await askOnce(
    model,
    PLAIN,
    fileMaterial({ path, lines }),
    z.object({ bugs: z.array(bug) }),
  );
  return bugs.map(({ title, description, ...place }) => ({
    text: `${title}. ${description}`,
    places: [{ path, ...place }],
  }));
}

/** The texts that describe the bug. The grader is told neither who wrote each, nor of which version. */
export async function grade(model: Model, { fault, trigger }: Bug, texts: string[]): Promise<string[]> {
  const shuffled = [...new Set(texts)].sort((a, b) => hashOf(a).localeCompare(hashOf(b)));
  if (shuffled.length === 0) return [];
  const ids = shuffled.map((_, index) => `R${index + 1}`);
  const own = paragraphs(
    material("known_fault", paragraphs(fault, trigger)),
    ...shuffled.map((text, index) => material("report", text, { id: ids[index] })),
  );
  const schema = z.object(Object.fromEntries(ids.map((id) => [id, z.enum(["same", "different"])])));
  const answer = await askOnce(model, GRADER, own, schema);
  return shuffled.filter((_, index) => answer[ids[index]] === "same");
}
