export { contestJson as thoughtsJson } from "../contest/json";
