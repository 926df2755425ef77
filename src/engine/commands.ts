// What a door needs in order to offer each command, and to turn what the user typed into an order.
export { type CommandName, COMMANDS, methodNamed, METHODS } from "../methods/table";
export { CommonOptions, metaOf, optionName } from "../methods/options";
export { settingsOf as treeSettingsOf } from "../methods/tree/settings";
export { NAME as PRESET_NAME } from "../presets/front-matter";
export { branchesOf, findWorkspace } from "../source/git";
export { readNamed } from "../source/named";
export { workspacePath } from "../source/read";
export { parseTarget } from "../source/target";
export * from "./files";
