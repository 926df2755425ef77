export { CONTEST as THOUGHTS } from "../contest/shape";
