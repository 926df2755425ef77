import { graph } from "./graph";
import type { Pattern } from "./pattern";

export const COMPOSED: Record<string, Pattern> = { graph };
