export { fieldOf as thoughtsHeadline } from "../contest/result";
