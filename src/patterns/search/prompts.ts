const SETTING = `The question is being worked out by a search: several lines of reasoning are tried side by side, a step at a time, and the weaker ones are dropped.`;

const STEP = `A step does one piece of the work, such as a deduction, a calculation or a design choice, and ends by stating where that leaves the problem. Do the work in it: a plan to look into something is not a step. A few sentences are usually enough.`;

const ANSWER = `An answer must be complete and readable by someone who has seen only the question.`;

export const propose = (most: number): string => `${SETTING} You are given one line, as far as it has come.

Write up to ${most} alternatives for its next step. Each must follow directly from the path, and not from another of your alternatives. \
Make them differ in substance, from each other and from any that were tried already, since a rewording only spends the search's budget. \
If there are fewer good ones, write fewer.

${STEP} When the path is enough to answer the question, let the step be the answer. ${ANSWER} \
Somebody else will judge the steps, so do not rate them or argue for them.`;

export const finish = (
  most: number,
): string => `${SETTING} You are given one line, which has room for only one more step.

Write up to ${most} alternatives for that step, each of which finishes the work and answers the question. ${ANSWER} \
Write more than one only if they differ in substance, from each other and from any that were tried already. \
Somebody else will judge them, so do not rate them or argue for them.`;

export const playOut = (
  most: string,
): string => `${SETTING} To learn what one line is worth, it is played out quickly to its end.

Continue the path towards an answer, at each point taking the step that looks best, and never going back. ${STEP} \
You have room for ${most} at most, and the last should be the answer that this line leads to, even if that is a poor one. ${ANSWER}`;

export const playOutSeveral = (
  lines: number,
  most: string,
): string => `${SETTING} To learn what one line is worth, it is played out quickly to its end.

Write up to ${lines} different ways in which the path could go on. One will be drawn by lot, so let them cover the plausible ways, and not only the best. ${STEP} \
Each way has room for ${most} at most, and its last should be the answer that it leads to, even if that is a poor one. ${ANSWER}`;

export const value = (
  byCriteria: boolean,
): string => `${SETTING} Your marks decide where the effort goes next. The steps were written by others.

Each candidate continues the path that is given before it. Check its facts and its reasoning yourself, and look ahead to where it leads. \
Confidence and length earn nothing, and a fault in the path counts against every candidate that relies on it. \
Write what you found in "reason", in a sentence or two, and then mark ${byCriteria ? "the line on each of the criteria" : "the line"}:

- dead end: it is wrong, or no good answer can come of it
- doubtful: it has a serious flaw, or makes no headway
- open: it is sound, but you cannot tell where it leads
- promising: it is sound and brings a good answer nearer, or it is an answer with only small gaps
- sure: you have checked that it is, or leads straight to, a right and complete answer

Hold all candidates to one standard; they may all be good, or all bad. \
Set "answers" if the candidate gives a final answer to the question, right or wrong, and not just a step towards one. \
If there are solution criteria, an answer that misses one of them is doubtful at best.`;

export const CONCLUDE = `A search for the answer to the question has ended without settling on one. You are given its most promising line of reasoning.

Write the best answer that you can. Build on the path where it is sound, and correct it where it is not. ${ANSWER} \
Say plainly what is still uncertain or unsolved.`;
