import * as z from "zod";
import { isWritable } from "../../source/output";
import { atStart, CommonOptions, flag } from "../options";

export const constraints = atStart("what any solution must respect");
export const rubric = atStart("a YAML specification to judge by", { path: true });

/** The options of any method that has solutions compete. */
export const ContestOptions = CommonOptions.extend({
  constraints,
  output: z.string().refine(isWritable, "must be a file of the project").optional().meta({
    description: "where the final solution goes (default: .specs/solutions/<id>/solution.md)",
    path: true,
    given: "at_start",
  }),
  rubric,
  redesign: flag("redesign the weak winner of a contest", { given: "on_offer" }),
});
