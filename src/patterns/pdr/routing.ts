import * as z from "zod";
import { InputError } from "../../run/run";
import type { Move } from "../../run/thoughts";
import { beam } from "../beam";
import { chain } from "../chain";
import { graph } from "../graph";
import { mcts } from "../mcts";
import { readParameters } from "../parameters";
import type { Applied } from "../pattern";
import { idsOf } from "../structure";
import { tree } from "../tree";
import type { Inner } from "./inner";
import { Appraisal, OWN_FIELDS, ownMove } from "./moves";
import { advance } from "./passes";
import { openPass, type Pdr, subjectsOf } from "./state";

const Address = z.object({ subjectId: z.string().optional() });

export const FIELDS = [
  Address,
  ...OWN_FIELDS,
  ...[chain, tree, beam, mcts, graph].flatMap(({ fields }) => fields),
];

/** The inner session that a move is for: by the subject or the thoughts that it names, or else the one that is due. */
function innerFor(pdr: Pdr, { action, nodeId, parameters }: Move): Inner | undefined {
  if (action === "create") return undefined;
  const { subjectId } = readParameters(Address, parameters);
  const on = (id?: string): Inner | undefined => pdr.inners.findLast((each) => each.subjectId === id);
  const named = [nodeId, ...Object.values(parameters).flat()];
  const holder = pdr.inners.find((each) => named.some((id) => typeof id === "string" && each.has(id)));
  if (holder) return holder;
  if (action === "evaluate" || action === "prune") return undefined;
  if (subjectId !== undefined && !on(subjectId)) {
    const deepened = subjectsOf(pdr).filter(({ id }) => on(id));
    throw new InputError(
      `${subjectId} is not being deepened. These are: ${idsOf(deepened).join(", ") || "none yet"}.`,
    );
  }
  const pass = openPass(pdr);
  if (subjectId !== undefined || pass?.policy.name !== "deepen") return on(subjectId);
  if (action !== "continue" || nodeId !== undefined) return on(nodeId);
  const due = subjectsOf(pdr, pass.waiting).flatMap(({ id }) => on(id) ?? []);
  return due.find(({ session }) => session.next().length > 0) ?? due[0];
}

/** A thought on a subject that comes with a confidence is the verdict on it, and no step in its pattern. */
function isVerdict(pdr: Pdr, { action, nodeId, parameters }: Move): boolean {
  const onSubject = action === "continue" && nodeId !== undefined && subjectsOf(pdr, [nodeId]).length > 0;
  return onSubject && readParameters(Appraisal, parameters).confidence !== undefined;
}

export function apply(pdr: Pdr, given: Move): Applied {
  const move: Move = isVerdict(pdr, given) ? { ...given, action: "evaluate" } : given;
  const inner = innerFor(pdr, move);
  const { subjectId } = readParameters(Address, move.parameters);
  const { current, figures } = inner
    ? inner.move({
        ...move,
        nodeId: move.nodeId === inner.subjectId ? undefined : move.nodeId,
        parameters: Object.fromEntries(
          Object.entries(move.parameters).filter(([key]) => !/^subject_?id$/i.test(key)),
        ),
      })
    : ownMove(pdr, { ...move, nodeId: move.nodeId ?? subjectId });
  advance(pdr);
  const pass = pdr.passes.at(-1);
  const subjects = idsOf(subjectsOf(pdr, pass?.subjectIds));
  return {
    current,
    figures: { ...figures, pass: pass?.id, subjects, ...(pdr.stopped && { stoppedBy: pdr.stopped.rule }) },
  };
}
