export { contestText as thoughtsText } from "./contest";
