import { expect, test } from "vitest";
import { costOf } from "../../src/models/cost";
import { NO_TOKENS } from "../../src/models/model";
import { FETCH, isCrossCheck, PAGE, SEARCH } from "../support/scripted-web";
import { anthropic } from "../support/server/anthropic";
import { connectToServer, failureOf, READ } from "./fixtures";

const answer = () => ({ answer: {} });
const rejected = (status: number, text: string) => ({ status, body: anthropic.error(status, text) });

test.each([
  ["anthropic", { id: "claude-x" }, true],
  [
    "anthropic",
    { id: "claude-x", capabilities: { server_tools: { web_search: { supported: false } } } },
    false,
  ],
  ["anthropic", { id: "qwen", max_input_tokens: null }, false],
  ["openai", { id: "claude-x" }, false],
])("only Claude through Anthropic's API has the web: %s, %j", async (provider, listed, web) => {
  const { model } = await connectToServer(provider, answer, { model: listed.id, models: [listed] });
  expect(model.info.web ?? false).toBe(web);
});

test("a request for the web carries two bounded tools, and its answer's shape in words", async () => {
  const { send, requests, notices } = await connectToServer("anthropic", answer);
  await send({ web: true });
  const [{ body, system }] = requests;
  expect(body.tools).toMatchObject([
    { name: "web_search", max_uses: 3 },
    {
      name: "web_fetch",
      max_uses: 3,
      max_content_tokens: 6000,
      url_sources: { user_input: { type: "none" } },
    },
  ]);
  expect(body.output_config?.format).toBeUndefined();
  expect(system).toContain('"verdict": string');
  expect(notices).toEqual([]);
});

test("a reply tells what was really searched and fetched, and its text is what follows", async () => {
  const web = [
    { say: 'My first thought is {"verdict": "unsure, before I have looked"}.' },
    SEARCH,
    { search: "again", error: "too_many_requests" },
    FETCH,
    { fetch: "https://example.org/gone", error: "url_not_accessible" },
    { fetch: "https://example.org/paper.pdf" },
    { say: "So:" },
    { say: " " },
  ];
  const { send } = await connectToServer("anthropic", () => ({ web, answer: { verdict: "fine" } }));
  const reply = await send({ web: true });
  expect(reply).toMatchObject({ stop: "answer", text: 'So: {"verdict":"fine"}', tokens: { searches: 1 } });
  expect(reply.web).toEqual({
    searches: 1,
    pages: [{ url: PAGE.url, title: PAGE.title, text: FETCH.text }, { url: "https://example.org/paper.pdf" }],
  });
});

test.each([
  rejected(400, "Web search is not enabled for this organization."),
  rejected(403, "Your organization does not allow this."),
  rejected(400, "tools.0.input_schema: Field required"),
  rejected(501, "Server tools are not supported."),
])(
  "web tools that are turned down are not tried again, and cost nothing else: $body.error.message",
  async (no) => {
    const { send, model, requests, notices } = await connectToServer("anthropic", (request) =>
      isCrossCheck(request) ? no : answer(),
    );
    for (let tries = 0; tries < 2; tries++)
      expect(await failureOf(send({ web: true }))).toMatchObject({
        fault: "request",
        details: { tokens: NO_TOKENS },
      });
    expect(requests).toHaveLength(1);
    expect(model.info).toMatchObject({ web: false, tools: true });

    await send({ tools: [READ] });
    expect(requests[1].body).toMatchObject({ tools: [{ name: "read" }], output_config: { format: {} } });
    expect(notices).toEqual([expect.stringContaining("turned down web search")]);
  },
);

test.each([
  rejected(400, "messages.1: `web_search` tool use was found without its result"),
  rejected(400, "prompt is too long, with its tool results"),
  rejected(429, "Too many web search requests."),
])("one call's own trouble leaves the web tools on: $body.error.message", async (no) => {
  const { send, model, requests } = await connectToServer("anthropic", () => no);
  await failureOf(send({ web: true }));
  expect(requests).toHaveLength(1);
  expect(model.info).toMatchObject({ web: true, tools: true });
});

test("a search costs its listed price, or else a cent", () => {
  const free = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, estimated: false };
  expect(costOf({ ...NO_TOKENS, searches: 2 }, { ...free, searches: 25 })).toBe(0.05);
  expect(costOf({ ...NO_TOKENS, searches: 2 }, free)).toBe(0.02);
});
