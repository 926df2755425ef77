export const HYPOTHESISE = `Begin by setting out the rival hypotheses: the answers to the question that could be right. \
Each will be tested against evidence by someone else, so state it as one definite claim that could turn out false, \
with the mechanism that would make it true. Make them differ in substance, so that evidence for one tends to count against another. \
Include the obvious one, and one that a hasty reader would overlook. Give fewer rather than pad the list.`;

export const PROBE = `The graph holds rival hypotheses and what has been found about them. Test the one that is named. \
Ask what would have to be so if it were right, and what would show that it is wrong, and then look for both. \
The most useful finding is one that tells it apart from a rival.

Report each finding as one fact that can be read alone, with where it comes from: a file and line, the question's own words, \
or general knowledge. Do not repeat what the graph holds, and do not invent an observation. If something matters but you cannot \
establish it, report it as a question, and say what would settle it. For each finding, say how it bears on the named hypothesis, \
and name any rival that it also bears on directly. Someone else will weigh it.`;

export const RELATE = `The hypotheses in the graph have each been tested separately, so nobody has yet read the findings together. \
Do that now. Look for findings that conflict, that have a common cause, or that together imply what neither does alone. \
Write the one insight that most changes the picture, and name the thoughts that it bears on.

If the findings point to an answer that no hypothesis states, give it as a new hypothesis, and it will be tested in turn. \
Otherwise leave that list empty.`;

export const WEIGH = `Others wrote the thoughts that you are given to weigh, and the rest of the graph is there for context. \
Check each one as far as you can, against the files if it cites them.

Its strength is how likely it is to be true as stated: a fact that you confirmed is strong, and a guess is weak however confident it sounds. \
For a conclusion, ask whether it follows from the evidence and answers the question.

The weight of each of its ties is a separate matter. Supposing that the thought is true, how much does it bear on the other, \
in the way that is claimed? A fact that would be just as likely under every hypothesis has little weight.`;

export const CONCLUDE = `The hypotheses have been tested, and independent readers have weighed the findings. The standings are computed from their marks. \
Write the conclusion: answer the question, and give the evidence that decides it, the strongest finding against it, and why the nearest rival loses.

The standings are a guide, and can be misled by one fact that was reported twice. If you depart from them, say why. \
If the evidence does not separate the leaders, say so, and name the check that would. \
Write for someone who has not seen the graph, without its ids, and list separately the thoughts that the conclusion rests on.`;
