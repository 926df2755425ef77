import { overflows, type Failure } from "../failure";

/** The fields of a request that some servers reject, and that a call can do without. */
export type Feature = "stream_options" | "max_tokens" | "response_format" | "tools";

const COMPLAINTS: [Feature, RegExp][] = [
  ["stream_options", /stream_options|include_usage/i],
  ["max_tokens", /max_tokens/i],
  ["response_format", /response.format|schema|grammar|structured output/i],
  ["tools", /tool|function/i],
];

/** The feature of this request that the server objects to, if that is why it failed. */
export function blame(failure: Failure, sent: object): Feature | undefined {
  const { status = 0, text } = failure;
  // llama-server reports a feature that is switched off as a fault of its own.
  const objects = [400, 404, 422].includes(status) || (status >= 500 && /support|requires/i.test(text));
  if (!objects || overflows(failure)) return undefined;
  return COMPLAINTS.find(([feature, complaint]) => feature in sent && complaint.test(text))?.[0];
}
