export { contestOutline as thoughtsOutline } from "../contest/outline";
