import { type Group, statementOf } from "../../run/records";
import type { RunState } from "../../run/state";
import { BEFORE, CUT, DISMISSED } from "../../run/tree";
import { baseName } from "../../run/words";
import { badgesOf, type Entry, groupsOf, type Section } from "../entries";
import { MERGED, type Spot, unjudged, verdict, type Verdict } from "./spot";

const isAside = ({ id }: Group): boolean => [BEFORE, CUT, DISMISSED].includes(baseName(id));

/** A tree's nodes, best first. */
export function treeSpots(state: RunState, entries: Map<string, Entry>, sections: Section[]): Spot[] {
  const groups = groupsOf(state);
  const verdicts = new Map(
    groups.map((group) => {
      const alike = groups.filter((each) => each.outcome === group.outcome && !isAside(each));
      // The judges' own verdicts keep their shapes, whatever is set aside.
      const grade = isAside(group) ? alike.length : alike.length - 1 - alike.indexOf(group);
      return [group.id, verdict(group.title, group.outcome, grade)];
    }),
  );
  const spot = (entry: Entry, given: Verdict): Spot => ({
    id: entry.node.id,
    parent: entry.node.parentId,
    title: entry.node.title,
    statement: statementOf(entry.node),
    verdict: given,
    score: scoreOf(entry),
    badges: badgesOf(state, entry),
    mergedInto: entry.ruling?.mergedInto,
  });
  const waiting = unjudged(state.end !== undefined);
  return [
    ...sections.flatMap((section) =>
      section.entries.map((entry) => spot(entry, verdicts.get(section.group.id) ?? waiting)),
    ),
    ...[...entries.values()].flatMap((entry) => (entry.ruling?.mergedInto ? spot(entry, MERGED) : [])),
  ];
}

/** A claim that does not hold is small, whatever its marks. */
function scoreOf({ ruling, rubric }: Entry): number | undefined {
  if (ruling?.total === undefined || ruling.holds !== "yes" || !rubric) return undefined;
  return ruling.total / (rubric.max * rubric.dimensions.length);
}
