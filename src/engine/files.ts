// What a door needs in order to read and patch the user's files. Unlike `commands.ts`, it loads no method.
export { isApplied } from "../source/applied";
export { decode } from "../source/decode";
export { checkEditable } from "../source/editable";
export { fitPatch } from "../source/patch";
