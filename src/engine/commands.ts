// What a door needs in order to offer each command, and to turn what the user typed into an order.
export { type CommandName, COMMANDS, methodNamed, METHODS } from "../methods/table";
export { metaOf } from "../methods/options";
export { decode } from "../source/decode";
export { findWorkspace } from "../source/git";
export { readNamed } from "../source/named";
export { workspacePath } from "../source/read";
export { parseTarget } from "../source/target";
