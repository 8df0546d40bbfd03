/** Agents use a few names over and over. Past this many, or this length, remembering them is not worth the memory. */
const MAX_NAMES = 200;
const MAX_LENGTH = 200;

/** A pure function of a name, such as a tool's or an argument's, that works each answer out once. */
export function remembered<Answer extends NonNullable<unknown>>(
  answerFor: (name: string) => Answer,
): (name: string) => Answer {
  const known = new Map<string, Answer>();
  return (name) => {
    let answer = known.get(name);
    if (answer !== undefined) return answer;
    answer = answerFor(name);
    if (known.size === MAX_NAMES) known.clear();
    if (name.length <= MAX_LENGTH) known.set(name, answer);
    return answer;
  };
}
