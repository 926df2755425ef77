import type { Limits } from "../../agent/budget";
import type { Changes } from "../../engine/resuming";
import type { RunState } from "../../run/state";
import { type Inputs, required } from "../inputs";
import { chooseNodes } from "./choice";

/** By the reason for the stop. */
const CAPS: Record<string, { option: string; limit: keyof Limits; name: string; whole: boolean }> = {
  budget: { option: "budget", limit: "dollars", name: "budget for the whole run, in dollars", whole: false },
  max_calls: { option: "maxCalls", limit: "calls", name: "cap on calls for the whole run", whole: true },
};

/** The name of the input that holds what was typed for a run, until it has been resumed. */
export function resumeInput({ header }: RunState): string {
  return `resume ${header.id}`;
}

/** Asks for what the run lacks, if anything: an answer to its question, or a higher cap. A finished run takes up its offer. */
export async function askChanges(
  state: RunState,
  limits: Limits,
  inputs: Inputs,
): Promise<Changes | undefined> {
  const { end, header } = state;
  const { title } = header;
  if (end?.offer) return { options: { [end.offer.option]: true } };
  if (end?.question) {
    const { text: prompt, choice } = end.question;
    const answer = await (choice
      ? chooseNodes(state, choice)
      : inputs.ask(resumeInput(state), { title, prompt, check: required("Type an answer.") }));
    return answer === undefined ? undefined : { options: {}, answer };
  }
  const cap = end?.status === "BUDGET_REACHED" ? CAPS[end.failure?.reason ?? ""] : undefined;
  if (!end || !cap) return { options: {} };

  const reached = limits[cap.limit];
  const isHigher = (amount: number): boolean =>
    amount > reached && (cap.whole ? Number.isInteger(amount) : Number.isFinite(amount));
  const typed = await inputs.ask(resumeInput(state), {
    title,
    prompt: `${end.message} Give a higher ${cap.name}.`,
    value: String(reached * 2),
    check: (text) =>
      isHigher(amountOf(text)) ? undefined : `Type a ${cap.whole ? "whole " : ""}number above ${reached}.`,
  });
  return typed === undefined ? undefined : { options: { [cap.option]: amountOf(typed) } };
}

function amountOf(text: string): number {
  return Number(text.replace(/^\$/, ""));
}
