// The game, in exact fractions, which are written as "8/3".
const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

function calculate(left: string, sign: string, right: string): string | undefined {
  const [[a, b = 1], [c, d = 1]] = [left, right].map((text) => text.split("/").map(Number));
  const [top, bottom] = {
    "+": [a * d + c * b, b * d],
    "−": [a * d - c * b, b * d],
    "×": [a * c, b * d],
    "÷": [a * d, b * c],
  }[sign]!;
  if (bottom === 0) return undefined;
  const common = gcd(top, bottom) * Math.sign(bottom);
  return bottom === common ? `${top / common}` : `${top / common}/${bottom / common}`;
}

/** What is left at the end of a text that is a question or has steps, such as "4 + 5 = 9 (left: 10 6 9)". */
export const leftAfter = (text: string): string[] =>
  [...text.matchAll(/\(left: (.*?)\)/g)].at(-1)![1].split(" ");

function remembered<T>(work: (numbers: string[]) => T): (numbers: string[]) => T {
  const known = new Map<string, T>();
  return (numbers) => known.get(`${numbers}`) ?? known.set(`${numbers}`, work(numbers)).get(`${numbers}`)!;
}

/** A step to each different set of numbers that can be reached. */
export const stepsFrom = remembered((numbers) => {
  const steps = new Map<string, string>();
  for (const [i, a] of numbers.entries())
    for (const [j, b] of numbers.entries())
      for (const sign of i === j ? "" : "+−×÷") {
        const result = calculate(a, sign, b);
        if (result === undefined) continue;
        const left = [...numbers.filter((_, k) => k !== i && k !== j), result].sort().join(" ");
        if (!steps.has(left)) steps.set(left, `${a} ${sign} ${b} = ${result} (left: ${left})`);
      }
  return [...steps.values()];
});

export const solvable = remembered(
  (numbers): boolean => `${numbers}` === "24" || stepsFrom(numbers).some((step) => solvable(leftAfter(step))),
);

/** Works the steps out from the puzzle's own numbers. It believes no result that they state, nor what they say is left. */
export function solves(puzzle: string[], text: string): boolean {
  const numbers = [...puzzle];
  const take = (number: string) => numbers.includes(number) && numbers.splice(numbers.indexOf(number), 1);
  for (const [, a, sign, b] of text.matchAll(/(\S+) ([+−×÷]) (\S+) = /g)) {
    const result = take(a) && take(b) && calculate(a, sign, b);
    if (!result) return false;
    numbers.push(result);
  }
  return numbers.join(" ") === "24";
}
