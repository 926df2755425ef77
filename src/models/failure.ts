import type { Endpoint } from "./endpoint";
import { ModelError, type ModelFault } from "./error";
import { NO_TOKENS, type Tokens } from "./model";

/** A call that went wrong, in terms that both SDKs share. */
export interface Failure {
  /** Absent if the server was never reached, or broke off after it had begun. */
  status?: number;
  /** The provider's own name for the cause. */
  code?: string | null;
  text: string;
  headers?: Headers;
  /** The codes of the system errors behind it, such as ECONNREFUSED. */
  causes: string[];
  /** What the prompt used, if the server said so before it broke off. */
  prompt?: Tokens;
}

const NO_CREDIT = /spend_limit|insufficient_quota|credit balance|usage limits|organization_on_hold/i;
const TOO_LONG = /context.(length|size|window)|prompt is too long|too many tokens|request too large/i;
const NO_MODEL = /model_not_found|(invalid|unknown|not a valid) model/i;
const NOT_THERE = /^(ECONNREFUSED|ENOTFOUND)$|CERT|SSL|TLS|UNABLE_TO_VERIFY/;
const NOT_SENT = /^(EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;
const LONGEST_QUOTE = 300;
/** Anything shorter is a stand-in for a server that takes no key, and hiding it would garble the message. */
const SHORTEST_KEY = 6;

/** For an error that carries no answer from the server. */
export function brokenOff(error: unknown): Failure {
  if (!(error instanceof Error)) return { text: String(error), causes: [] };
  const inner = error.cause ? brokenOff(error.cause) : { text: error.message, causes: [] };
  return "code" in error ? { ...inner, causes: [String(error.code), ...inner.causes] } : inner;
}

export function overflows({ status, text }: Failure): boolean {
  return status === 413 || TOO_LONG.test(text);
}

export function toModelError(failure: Failure, endpoint: Endpoint): ModelError {
  const { status, causes, headers } = failure;
  const { host } = endpoint.url;
  if (status === 401) {
    // The server's words are left out: they often hold part of the key.
    const advice = endpoint.key ? "did not accept the API key; check it" : "needs an API key; set one";
    return new ModelError("setup", `${host} ${advice} and try again.`, { tokens: NO_TOKENS });
  }
  const [fault, meaning] = diagnose(failure);
  const unspent = status !== undefined || causes.some((code) => NOT_THERE.test(code) || NOT_SENT.test(code));
  return new ModelError(fault, `${host} ${meaning} (${quote(failure, endpoint)}).`, {
    tokens: unspent ? NO_TOKENS : undefined,
    prompt: failure.prompt,
    retryAfterMs: headers && retryAfter(headers),
  });
}

export function unknownModel(name: string, current: string[], { url }: Endpoint): ModelError {
  const choices = current.slice(0, 20).join(", ");
  const message = `${url.host} has no model named "${name}"; choose one of these: ${choices}.`;
  return new ModelError("setup", message, { tokens: NO_TOKENS });
}

export function lacksModel({ status, code, text }: Failure): boolean {
  return status === 404 || NO_MODEL.test(`${code ?? ""} ${text}`);
}

/** A server's facts about its models are optional. Only what would stop every call is worth stopping for now. */
export function throwIfFatal(failure: Failure, endpoint: Endpoint): void {
  const fatal = failure.status === 401 || failure.causes.some((code) => NOT_THERE.test(code));
  if (fatal) throw toModelError(failure, endpoint);
}

function diagnose(failure: Failure): [ModelFault, string] {
  const { status, code, text, causes } = failure;
  if (causes.some((cause) => NOT_THERE.test(cause))) {
    return ["setup", "cannot be reached; check the address, the network, and that the server is running"];
  }
  if (status === 402 || NO_CREDIT.test(`${code ?? ""} ${text}`)) {
    return ["setup", "reports that the account is out of credit or at its limit; see to its billing"];
  }
  if (overflows(failure)) return ["request", "found the prompt too long; choose less code or a larger model"];
  if (status === 403) return ["setup", "denied access; check what the API key may use"];
  if (lacksModel(failure) || status === 405) {
    return ["setup", "has no such model or path; check the model's name and the base URL"];
  }
  if (status === 429 || code === "rate_limit_error") return ["rate_limit", "asked for fewer calls"];
  if (status === undefined) return ["transient", "did not finish answering"];
  if (status >= 500 || status === 408 || status === 409) return ["transient", "is unable to answer for now"];
  return ["request", "rejected the request"];
}

function quote({ text }: Failure, { key }: Endpoint): string {
  const scrubbed = key && key.length >= SHORTEST_KEY ? text.replaceAll(key, "[key]") : text;
  return scrubbed
    .replace(/[\s\p{Cc}]+/gu, " ")
    .slice(0, LONGEST_QUOTE)
    .replace(/[. ]+$/, "");
}

function retryAfter(headers: Headers): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const waits = [
    parseFloat(headers.get("retry-after-ms") ?? ""),
    parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return waits.find((wait) => wait >= 0);
}
