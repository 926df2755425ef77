export const THESIS = `State the position on the question that you find most defensible, and make the case for it. Others will attack it, \
so commit to something definite: a position that hedges gives them nothing to test. List the assumptions that it needs, \
and the evidence for it, with where each piece comes from. Name the perspective from which it is argued, in a few words.`;

/** Antitheses are written side by side, so each is sent a different way. */
export const ANGLES = [
  "Argue for the strongest rival answer.",
  "Find the assumption that the thesis can least afford to lose, and argue for what follows if it is false.",
  "Speak for whoever bears the cost if the thesis is acted on, now or in a few years, and argue for what they would do.",
  "Ask whether the thesis solves the right problem, and argue for what a better framing leads to.",
];

export const FROM_PERSPECTIVE = "Argue from the perspective that is given, as its best advocate would.";

export function opposing(angle: string): string {
  return `Write an antithesis to the thesis: a position of its own, which a well-informed person could hold, and which cannot be right if the thesis is. ${angle}

Meet the thesis at its strongest, and do not raise again what earlier rounds have dealt with. List the assumptions that your position needs, \
and the evidence for it, with where each piece comes from; invent none. Where you accept one of the thesis's assumptions or pieces of evidence, \
copy it word for word into your own list, so that it is recorded as common ground.`;
}

export const EXAMINE = `Cross-examine the position that is named. You have no stake in it. Give the best argument for it that its author missed, \
and the most damaging challenge to it that is not in the debate already. Make each one specific: a fact, a case or a consequence, checked against the files where they bear on it.`;

export const WEIGH = `Others wrote this debate. Mark the strength of each thought that you are asked about: how much it should move a careful person who has to decide the question. \
Check its evidence where you can, and ask whether its assumptions hold here. Give no credit for confidence or length. \
Opposed positions may both be strong, or both weak.`;

export const SYNTHESISE = `Write the synthesis: the position that one should hold after hearing this debate. Independent readers have marked the strength of each part.

Do not split the difference. Find what each side has right and why they seemed to conflict, which is often a hidden condition or a word used in two senses, \
and state one definite position that accounts for it. If one side is simply right, say so. Meet any objection that is still open from an earlier round. \
The position must answer the question for someone who has not seen the debate, so use no ids.

List separately what all sides accept, and any tension that your position does not remove.`;

export const CHECK = `Someone else wrote the synthesis, to settle the objections that are given. For each objection, say whether it is resolved: \
whether its author, being fair, would agree that it has been answered or taken in. One that is only mentioned, or put off with "it depends", is not resolved. \
Then mark the strength of the synthesis as an answer to the question.`;
