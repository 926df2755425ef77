export { assessConfidence, type Assessment } from "./confidence";
export { rankOptions, type Ranking } from "./rank";
export { suggestPattern, type Suggestion } from "./suggest";
