export { contestJson as changeJson } from "../contest/json";
