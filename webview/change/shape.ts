export { CONTEST as CHANGE } from "../contest/shape";
