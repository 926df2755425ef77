import { indexBy } from "../../run/index-by";
import type { Digest, Thought } from "../../run/thoughts";
import { plural } from "../../run/words";
import { gist, line, sections } from "../digest-lines";
import { plainly } from "../search";
import { answerTo, partsOf, problems, type Recursion, ROOT } from "./state";

/** What is quoted, file names and numbers. */
const PARTICULARS = /"[^"]*"|`[^`]*`|“[^”]*”|\b[\w/-]{1,80}\.[a-z]{1,4}\b|\d+(?:[.,]\d+)*/g;

/** Groups of problems that are worded alike but for their particulars, and so may yield to one method. */
export function shapesOf(recursion: Recursion): Thought[][] {
  const originals = problems(recursion).filter(({ metadata }) => !metadata.sameAs);
  const shapes = indexBy(originals, ({ content }) => [plainly(content).replace(PARTICULARS, "#")]);
  return [...shapes.values()].filter((alike) => alike.length > 1).sort((a, b) => b.length - a.length);
}

export function digestOf(recursion: Recursion): Omit<Digest, "type"> {
  const { structure, unanswered, cycles } = recursion;
  const all = problems(recursion);
  const say = (id: string): string => gist(structure.get(id));
  const repeats = indexBy(all, ({ status, metadata }) =>
    status === "repeat" ? [String(metadata.sameAs)] : [],
  );
  const answered = partsOf(recursion, ROOT).flatMap(({ id }) => {
    const answer = answerTo(recursion, id);
    return answer ? line(`${say(id)}: ${gist(answer, 160)}`, id, answer.id) : [];
  });
  return {
    best: answerTo(recursion, ROOT)?.id ?? answered.at(-1)?.thoughts[1] ?? ROOT,
    sections: sections({
      "Parts and their answers": answered,
      "Not yet answered": all.filter(({ id }) => unanswered.has(id)).map(({ id }) => line(say(id), id)),
      Repeats: [...repeats].map(([id, again]) =>
        line(
          `${say(id)} came up ${plural(again.length + 1, "time")}, and needs only one answer`,
          id,
          ...again.map(({ id }) => id),
        ),
      ),
      "Repeated shapes": shapesOf(recursion).map((alike) => {
        const ids = alike.map(({ id }) => id);
        return line(`${plural(ids.length, "problem")} have the shape of ${say(ids[0] ?? ROOT)}`, ...ids);
      }),
      Cycles: cycles.map((ids) =>
        line(`${ids.map(say).join(" needs ")}, which leads back to the first`, ...ids),
      ),
    }),
  };
}
