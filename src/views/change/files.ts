export { contestPages as changePages } from "../contest/files";
export { overviewPage as changeOverview } from "../contest/summary-pages";
