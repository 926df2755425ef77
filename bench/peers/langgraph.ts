import {
  Annotation,
  type BaseCheckpointSaver,
  END,
  MemorySaver,
  Send,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { join } from "node:path";
import { millisecondsOf } from "../measure";
import type { Work } from "../steps";
import { inFolder } from "../trial";

async function timed({ waves, answerTo }: Work, checkpointer: BaseCheckpointSaver): Promise<number> {
  let done = 0;
  // Only the last wave's answers are state: all of them would be written again with every checkpoint.
  const reducer = (before: object[], more: object[]) => [...before, ...more].slice(-waves[0].length);
  const State = Annotation.Root({
    wave: Annotation<number>,
    answers: Annotation<object[]>({ reducer, default: () => [] }),
  });
  const graph = new StateGraph(State)
    .addNode("next", ({ wave }) => ({ wave: wave + 1 }))
    .addNode("step", ({ key }: { key: string }) => {
      done++;
      return { answers: [answerTo(key)] };
    })
    .addEdge(START, "next")
    .addConditionalEdges("next", ({ wave }) => waves[wave]?.map((key) => new Send("step", { key })) ?? END)
    .addEdge("step", "next")
    .compile({ checkpointer });
  const config = { configurable: { thread_id: "steps" }, recursionLimit: 3 * waves.length };
  const took = await millisecondsOf(() => graph.invoke({ wave: -1 }, config));
  if (done !== waves.flat().length) throw new Error(`LangGraph took ${done} steps.`);
  return took;
}

/** Each does the work once, and gives its milliseconds. */
export async function byCheckpointer(work: Work): Promise<Record<string, () => Promise<number>>> {
  const inMemory = { "in memory": () => timed(work, new MemorySaver()) };
  const sqlite = await import("@langchain/langgraph-checkpoint-sqlite").catch(() => undefined);
  if (!sqlite) {
    console.error("SQLite could not be installed, so LangGraph is measured only in memory.");
    return inMemory;
  }
  const onDisk = (pragma?: string) => () =>
    inFolder((root) => {
      const saver = sqlite.SqliteSaver.fromConnString(join(root, "checkpoints.db"));
      if (pragma) saver.db.pragma(pragma);
      return timed(work, saver).finally(() => saver.db.close());
    });
  return {
    "on SQLite, synced as ours is": onDisk("synchronous = FULL"),
    "on SQLite as it comes": onDisk(),
    ...inMemory,
  };
}
