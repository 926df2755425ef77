// What a door needs of the reasoning patterns.
export { readParameters } from "../patterns/parameters";
export type { Applied, Need, Pattern } from "../patterns/pattern";
export { patternNamed, PATTERNS } from "../patterns/registry";
export { Session } from "../patterns/session";
