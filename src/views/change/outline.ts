export { contestOutline as changeOutline } from "../contest/outline";
