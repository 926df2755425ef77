import { dialectical } from "./dialectical";
import { graph } from "./graph";
import type { Pattern } from "./pattern";
import { pdr } from "./pdr";
import { recursive } from "./recursive";

export const COMPOSED: Record<string, Pattern> = { graph, recursive, dialectical, pdr };
