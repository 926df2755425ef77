export { contestPages as thoughtsPages } from "../contest/files";
export { overviewPage as thoughtsOverview } from "../contest/summary-pages";
