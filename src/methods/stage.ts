import type { Place } from "../models/lineup";

/** Steps that go side by side, as an ordinary run has them. Sizes are in tokens, and leave thinking out. */
export interface Stage extends Pick<Place, "tier"> {
  steps: number;
  /** The judges' seats that share the steps. */
  seats?: number[];
  /** What each step is sent beyond the brief. */
  reads: number;
  writes: number;
  /** It is made only where the model can search the web, and is not sent the brief. */
  web?: boolean;
  /** It goes on beside the stage before it, and so takes no time of its own. */
  beside?: boolean;
}
