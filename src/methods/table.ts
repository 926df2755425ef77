import { InputError } from "../run/run";
import { explore } from "./explore/method";
import type { Command, Method } from "./method";
import { tree } from "./tree/method";

export const METHODS: Record<string, Method> = { tree, explore };

export const COMMANDS = {
  audit: {
    method: "tree",
    fixed: { preset: "code-audit" },
    takes: "target",
    title: "Audit",
    summary: "look for bugs in a file, or in some of its lines",
  },
  design: {
    method: "tree",
    fixed: { preset: "design" },
    takes: "question",
    title: "Design",
    summary: "map the options for a design question, and pick one",
  },
  explore: {
    method: "explore",
    fixed: {},
    takes: "task",
    title: "Explore",
    summary: "sketch eighteen approaches to a task, work out the best three, and make one solution",
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

export function methodNamed(name: string): Method {
  const method = Object.hasOwn(METHODS, name) ? METHODS[name] : undefined;
  if (!method) throw new InputError(`The method "${name}" is from a newer Coppice. Upgrade to run it.`);
  return method;
}
