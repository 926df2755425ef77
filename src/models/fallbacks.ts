import { isDeepStrictEqual } from "node:util";
import type { ModelError } from "./error";
import { type Failure, objects } from "./failure";
import type { Model, ModelInfo, ModelRequest, Reply, SendOptions } from "./model";
import { noWeb, turnsDownWeb } from "./web";

/** The parts of a request that some servers reject, and that a call can do without. */
export type Feature =
  "stream_options" | "max_tokens" | "over_8k" | "over_4k" | "thinking" | "strict" | "schema" | "tools";

interface Complaint {
  feature: Feature;
  words: RegExp;
  /** What else would meet it: any call to this model, those with the same answer schema, or none. */
  reach: "model" | "schema" | "call";
}

const COMPLAINTS: Complaint[] = [
  { feature: "stream_options", reach: "model", words: /stream_options|include_usage/i },
  // Only where the name is the trouble: a server that ignores the newer one would write without a limit.
  {
    feature: "max_tokens",
    reach: "model",
    words: /(?=.*max_tokens)(?=.*(max_completion_tokens|unsupported|not supported|unknown|unrecognized))/is,
  },
  { feature: "over_8k", reach: "model", words: /max_(completion_)?tokens/i },
  { feature: "over_4k", reach: "model", words: /max_(completion_)?tokens/i },
  // Claude's thinking is signed together with the prompt, which a fallback or a resume may have changed.
  { feature: "thinking", reach: "call", words: /thinking/i },
  { feature: "strict", reach: "schema", words: /strict|response.format|schema/i },
  { feature: "schema", reach: "schema", words: /invalid schema|format\.schema|grammar|too (complex|many)/i },
  { feature: "schema", reach: "model", words: /response.format|output.config|schema|structured output/i },
  { feature: "tools", reach: "model", words: /tool|function/i },
];

/** The longest answer that may be asked for. */
export function answerLimit(request: ModelRequest, info: ModelInfo, without: ReadonlySet<Feature>): number {
  const accepted = without.has("over_4k") ? 4096 : without.has("over_8k") ? 8192 : Infinity;
  return Math.min(request.maxTokens, info.maxOutput, accepted);
}

/** How one API is spoken to one model. */
export interface Dialect<Params> {
  info: ModelInfo;
  /** What it is known beforehand not to take. */
  lacks: Feature[];
  toParams(request: ModelRequest, without: ReadonlySet<Feature>): Params;
  send(params: Params, options: SendOptions): Promise<Reply | Failure>;
  toError(failure: Failure): ModelError;
}

/** A rejected request costs nothing, so sending it again without what was rejected is still one attempt. */
export function withFallbacks<Params>(dialect: Dialect<Params>): Model {
  const lacking = new Set(dialect.lacks);
  const bySchema = new Map<string, Complaint[]>();
  let { web } = dialect.info;

  async function attempt(request: ModelRequest, options: SendOptions, heard: Complaint[]): Promise<Reply> {
    if (request.web && !web) throw noWeb(dialect.info);
    const without = new Set([...lacking, ...heard.map(({ feature }) => feature)]);
    const params = dialect.toParams(request, without);
    const onStart = (): void => {
      // Only now is it clear that these were the trouble.
      for (const { feature, reach } of heard) if (reach === "model") lacking.add(feature);
      const ofSchema = heard.filter(({ reach }) => reach === "schema");
      if (ofSchema.length > 0) bySchema.set(JSON.stringify(request.schema), ofSchema);
      options.onStart();
    };
    const outcome = await dialect.send(params, { ...options, onStart });
    if ("stop" in outcome) {
      for (const notice of notices(dialect.info, lacking, without, outcome)) options.onNotice(notice);
      return outcome;
    }
    options.signal.throwIfAborted();
    if (request.web && turnsDownWeb(outcome)) {
      web = false;
      options.onNotice(
        `The server turned down web search for ${dialect.info.name}, so the cross-check was left out.`,
      );
      throw noWeb(dialect.info);
    }
    const complaint = complaintsIn(outcome).find(
      ({ feature }) => !isDeepStrictEqual(params, dialect.toParams(request, new Set([...without, feature]))),
    );
    if (!complaint) throw dialect.toError(outcome);
    return attempt(request, options, [...heard, complaint]);
  }

  return {
    get info() {
      return { ...dialect.info, tools: dialect.info.tools && !lacking.has("tools"), web };
    },
    send: (request, options) => attempt(request, options, bySchema.get(JSON.stringify(request.schema)) ?? []),
  };
}

function complaintsIn(failure: Failure): Complaint[] {
  return objects(failure) ? COMPLAINTS.filter(({ words }) => words.test(failure.text)) : [];
}

function* notices(
  { name }: ModelInfo,
  lacking: Set<Feature>,
  without: Set<Feature>,
  reply: Reply,
): Iterable<string> {
  if (lacking.has("tools")) yield `${name} cannot use tools here, so it saw only the code that it was sent.`;
  if (lacking.has("schema")) yield `${name} has no schema mode here, so answers may need more repairs.`;
  else if (without.has("schema"))
    yield `The server turned down the schema of some answers, so ${name} was told their shape in words.`;
  if (!reply.tokens) yield "The server does not report the tokens that it uses.";
}
