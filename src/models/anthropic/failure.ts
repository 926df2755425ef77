import { APIError } from "@anthropic-ai/sdk";
import { brokenOff, type Failure } from "../failure";

export function toFailure(error: unknown): Failure {
  if (!(error instanceof APIError)) return brokenOff(error);
  const { status, headers, errorCode, type, apiMessage, message } = error as APIError;
  if (!headers) return brokenOff(error);
  return { status, headers, code: errorCode ?? type, text: apiMessage ?? message, causes: [] };
}
