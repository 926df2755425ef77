export { explore as think } from "../explore/method";
