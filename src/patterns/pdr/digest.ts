import { indexBy } from "../../run/index-by";
import type { Digest } from "../../run/thoughts";
import { humanize, listed, plural } from "../../run/words";
import { gist, line, sections } from "../digest-lines";
import { confidenceOf, findingOf, kept, type Pdr, QUESTION, rankingOf, scoreOf, subjectsOf } from "./state";

const MOST_NAMED = 6;

export function digestOf(pdr: Pdr): Omit<Digest, "type"> {
  const { structure, passes, stopped } = pdr;
  const ranking = rankingOf(pdr).map((each) => ({ ...each, finding: findingOf(pdr, each.subject.id) }));
  const synthesis = structure.childrenOf(QUESTION).findLast(({ kind }) => kind === "synthesis");
  const decisions = (synthesis?.metadata.decisions ?? []) as { subjectId: string; decision: string }[];
  const subjects = subjectsOf(pdr);
  const clusters = indexBy(subjects, (each) => [kept(each).cluster ?? []].flat().map(String));
  return {
    best: (synthesis ?? ranking[0]?.finding ?? ranking[0]?.subject)?.id ?? QUESTION,
    sections: sections({
      Ranking: ranking.map(({ subject, total, finding }) => {
        const marks = `${total.toFixed(2)}, from a score of ${scoreOf(subject).toFixed(2)} and a confidence of ${confidenceOf(subject).toFixed(2)}`;
        const found = finding ? `. Found: ${gist(finding, 160)}` : "";
        return line(`${gist(subject)}: ${marks}${found}`, subject.id, ...(finding ? [finding.id] : []));
      }),
      Decisions: decisions.flatMap(({ subjectId, decision }) =>
        subjectsOf(pdr, [subjectId]).map((subject) =>
          line(
            `On ${gist(subject, 60)}, with a confidence of ${confidenceOf(subject).toFixed(2)}: ${decision}`,
            subjectId,
          ),
        ),
      ),
      Doubts: ranking.flatMap(({ subject }) =>
        kept(subject).uncertaintyAreas.map((doubt) => line(doubt, subject.id)),
      ),
      "Not looked into": subjects
        .filter(({ id }) => !ranking.some(({ subject }) => subject.id === id))
        .map((subject) => line(`${gist(subject)}, which scored ${scoreOf(subject).toFixed(2)}`, subject.id)),
      Clusters: [...clusters.values()]
        .filter((members) => members.length > 1)
        .map((members) =>
          line(
            listed(members.slice(0, MOST_NAMED).map((each) => gist(each, 50))),
            ...members.map(({ id }) => id),
          ),
        ),
      Passes: passes.map(({ id, policy, subjectIds, completedAt, cutShort }) => {
        const approaches = subjectsOf(pdr, policy.name === "deepen" ? subjectIds : []).flatMap(
          (each) => kept(each).trace[id]?.approach ?? [],
        );
        const how = approaches.length > 0 ? `, by ${listed([...new Set(approaches)])}` : "";
        const end = cutShort ? `, until ${cutShort}` : completedAt === undefined ? ", so far" : "";
        return line(`${humanize(policy.name)}: ${plural(subjectIds.length, "subject")}${how}${end}`);
      }),
      Stopped: stopped ? [line(`It stopped because ${stopped.why}`)] : [],
    }),
  };
}
