export { fieldOf as changeHeadline } from "../contest/result";
