import { type Citation, overlaps, type Place } from "../run/citation";
import { type Mention, mentionsIn } from "../run/mentions";
import { rangeLabel } from "../run/words";
import { type Claim, verifyCitation } from "../source/cite";
import type { Source } from "../source/source";

export interface Evidence {
  /** The claims that are true to the source, each once. */
  citations: Citation[];
  /** One for each of the others, worded for the model. */
  faults: string[];
  /**
   * A model that has a citation wrong has it wrong in its prose too, where it would become a wrong link.
   * This moves such a `file:line` along with its citation or, if the quote was made up, spells it so that it is no link.
   */
  correct: (prose: string) => string;
}

/** A place that was claimed, and where its quote really is, if anywhere. */
interface Mistake extends Place {
  truth?: Place;
}

export function checkCitations(source: Source, claims: Claim[], userWords: string): Evidence {
  const citations = new Map<string, Citation>();
  const faults: string[] = [];
  const mistakes: Mistake[] = [];
  for (const claim of claims) {
    const result = verifyCitation(source, claim, userWords);
    if (typeof result === "string") {
      faults.push(result);
      mistakes.push({ ...claim, path: claim.path.replaceAll("\\", "/").replace(/^\.\//, "") });
      continue;
    }
    citations.set(JSON.stringify(result), result);
    if (result.kind === "file" && !overlaps(claim, result))
      mistakes.push({ ...claim, path: result.path, truth: result });
  }
  return { citations: [...citations.values()], faults, correct: (prose) => correct(prose.trim(), mistakes) };
}

function correct(prose: string, mistakes: Mistake[]): string {
  const paths = [...new Set(mistakes.map(({ path }) => path))];
  const reworded = (mention: Mention): string => {
    const mistake = mistakes.find((each) => each.path === mention.path && overlaps(each, mention));
    if (!mistake) return mention.text;
    return mistake.truth
      ? `${mention.name}:${rangeLabel(mistake.truth)}`
      : `${mention.name} line ${rangeLabel(mention)}`;
  };
  return mentionsIn(prose, paths).reduceRight(
    (text, mention) =>
      text.slice(0, mention.index) + reworded(mention) + text.slice(mention.index + mention.text.length),
    prose,
  );
}
