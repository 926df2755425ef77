import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tokens } from "../../src/models/model";
import { seenRequest, type Script } from "../../test/support/server";
import { anthropic } from "../../test/support/server/anthropic";
import { type Said, writtenText } from "../../test/support/server/protocol";
import { searchesIn } from "../../test/support/server/web";
import { type Body, MOST_BREAKPOINTS, prefixesOf, PromptCache, tokensIn } from "./cache";
import { scatter } from "./random";
import { type PerMinute, RateLimits } from "./rate-limits";

export interface World {
  seed: number;
  /** Simulated seconds to a real one. */
  speed: number;
  /** The median tokens of thinking before an answer. Before a tool call it is a quarter of that. */
  thinking: number;
  limits: PerMinute;
}

/** A request that was answered, or begun. */
export interface Served {
  /** The same for the same request. */
  request: string;
  tokens: Tokens;
  /** In simulated seconds, from its arrival to its last token. */
  latency: number;
  finished: boolean;
}

const TOKENS_PER_SECOND = { opus: 45, sonnet: 65, haiku: 130 };
const PROMPT_TOKENS_PER_SECOND = 8000;

/** A server that speaks Anthropic's API and keeps its rules of cache and rate, with a script for a model. */
export async function simulate(script: Script, world: World) {
  const [cache, limits] = [new PromptCache(), new RateLimits(world.limits)];
  const log = { served: [] as Served[], limited: 0 };
  const now = () => (performance.now() / 1000) * world.speed;
  const until = (time: number) => sleep((Math.max(0, time - now()) * 1000) / world.speed);
  const refuse = (response: ServerResponse, status: number, message: string, headers = {}) =>
    response
      .writeHead(status, { "content-type": "application/json", ...headers })
      .end(JSON.stringify(anthropic.error(status, message)));

  async function answer(body: Body, response: ServerResponse) {
    const arrived = now();
    const prefixes = prefixesOf(body);
    if (prefixes.filter(({ breakpoint }) => breakpoint).length > MOST_BREAKPOINTS)
      return refuse(response, 400, "Too many cache breakpoints.");
    const { publish, ...prompt } = cache.lookUp(body, arrived);
    const unread = prompt.inputTokens + prompt.cacheWriteTokens;
    const wait = limits.admit(body.model, unread, arrived);
    if (wait > 0) {
      log.limited++;
      return refuse(response, 429, "Rate limit reached.", { "retry-after": `${wait / world.speed}` });
    }

    const seen = seenRequest(anthropic, body, {});
    let said = (await script(seen)) as Said;
    const request = `${prefixes.at(-1)!.hash} ${body.max_tokens}`;
    const seeds = [world.seed, request, log.served.filter((each) => each.request === request).length];
    const thought = world.thinking * ("tools" in said ? 0.25 : 1) * scatter(0.5, seeds, "thinking");
    const wanted = Math.round(thought) + tokensIn("tools" in said ? said.tools : writtenText(said));
    if (wanted > body.max_tokens) said = { cutOff: "{" };
    const tokens: Tokens = { ...prompt, outputTokens: Math.min(wanted, body.max_tokens) };
    if (said.web) {
      tokens.inputTokens += tokensIn(said.web);
      tokens.searches = searchesIn(said.web);
    }

    const pace = Object.entries(TOKENS_PER_SECOND).find(([line]) => body.model.includes(line))![1];
    const firstToken = (0.8 + unread / PROMPT_TOKENS_PER_SECOND) * scatter(0.3, seeds, "first");
    const latency = firstToken + (tokens.outputTokens / pace) * scatter(0.2, seeds, "pace");
    const served = { request, tokens, latency, finished: false };
    log.served.push(served);

    const [start, ...rest] = anthropic.events(said, seen, tokens).map(anthropic.frame);
    await until(arrived + firstToken);
    publish(now());
    response.writeHead(200, { "content-type": "text/event-stream" }).write(start);
    await until(arrived + latency);
    limits.wrote(body.model, tokens.outputTokens, now());
    served.finished = !response.destroyed;
    return response.end(rest.join(""));
  }

  const server = createServer(async (request, response) => {
    if (request.method === "POST") return answer((await json(request)) as Body, response);
    response.writeHead(200, { "content-type": "application/json" });
    return response.end(JSON.stringify(anthropic.model(request.url!.split("/").at(-1)!)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    log,
    close: () => server.close().closeAllConnections(),
  };
}
