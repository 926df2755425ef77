import type { Role } from "../../../agent/agent-run";
import { ANSWERING, MATERIAL } from "../../../agent/ground-rules";
import { paragraphs } from "../../../agent/material";

const THINKER = `You take one step in a line of thought about a question that the owner of a project has asked. A program keeps the whole structure and decides what is needed next. It shows you the thoughts that this step depends on, and others take the other steps.

Do the step that you are asked for, and no more. Each thought will be read without you, by someone who has to build on it or mark it, so make it one definite claim or move, with its reason, and put the point in its first sentence. Add something that the thoughts before it do not say, and if one of them is wrong, say so. Where a thought rests on the project's code, look at the code and name the place as path:line. Do not present a guess as something that you have seen.`;

const VALUER = `You mark thoughts that others have written, in a line of thought about a question that the owner of a project has asked. A program uses your marks to decide which thoughts are followed up and which are dropped.

Judge each by whether it is true, here, and by how much nearer it brings a good answer. Length and confidence count for nothing. Use the whole scale: if everything is marked well, the program has nothing to choose by.`;

export function thinkingRole(name: "thinker" | "valuer", tier: Role["tier"]): Role {
  const writes = name === "thinker";
  return {
    name,
    tier,
    work: writes ? "writing" : "judging",
    reads: writes,
    maxTokens: writes ? 6000 : 4000,
    system: paragraphs(writes ? THINKER : VALUER, MATERIAL, ANSWERING),
  };
}
