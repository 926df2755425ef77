// The commands' names and summaries, for a door that has only to list them.
export { COMMANDS } from "../methods/commands";
