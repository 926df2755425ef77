export { doctor as serve } from "./doctor";
