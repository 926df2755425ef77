// What a door needs of the reasoning patterns.
export { adapt, type Made, readSaved, type ReasoningPattern } from "../patterns/adapter";
export { hasSettings } from "../patterns/ignored";
export { alsoCalled, Count, Fraction, readParameters } from "../patterns/parameters";
export type { Applied, Need, Pattern } from "../patterns/pattern";
export { patternNamed, PATTERNS } from "../patterns/registry";
export type { SequentialThought } from "../patterns/sequential";
export { Session } from "../patterns/session";
