export { contestText as changeText } from "./contest";
