export const SCAN = `Survey the question broadly, before anyone goes deep. List the subjects that an answer might turn on: the distinct areas, options or risks. \
Only the few most promising will be looked into, each by someone who does not see the others, so make them overlap as little as you can, and include any that is easy to overlook.

Word each title as the question that its investigator must answer, and say in the description what is known already and why it matters. Do not answer it. \
Tag each subject with its themes. Subjects are grouped by the tags that they share, so draw on one small set of words, and spell each the same way every time.`;

export const TRIAGE = `Someone else listed these subjects, and there is time to look into only a few. Mark each for how much a closer look at it would add to the answer to the question. \
A subject is worth most when the answer depends on it. One that is interesting but changes nothing is worth little. \
Hold them all to one standard, and use the range of the marks.`;

export const WITHIN = `You are working on one subject within the user's larger question, and others have the rest. In what follows, "the question" means that subject. \
If an earlier finding is given, go beyond it: begin with its doubts.`;

export const APPRAISE = `Someone else looked into the subject, and their finding is given with any working behind it. Check it as far as you can, and give two separate marks. \
Its value is how much it contributes to answering the larger question, if it is right. Your confidence is how well the working shows that it is right. \
List the doubts that remain, each as something that could be checked, since a later pass may begin from them.`;

export const SYNTHESISE = `The most promising subjects have been looked into separately, and an independent reader has marked each finding. They are given in the order of those marks. \
Bring them together into one answer to the question: lead with what matters most, say where the findings reinforce or contradict each other, and lean on each only as far as the confidence in it allows. \
Some subjects may not have been looked into; say so if the answer could depend on one. Write for someone who has not seen this material, and use no ids.

Then record a decision for each subject that was looked into: what should be done or believed about it, in a sentence, with the reason.`;
