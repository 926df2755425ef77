/** To four places, so that no figure shows the noise of floating point, and no tie is broken by it. */
export function rounded(figure: number): number {
  return Math.round(figure * 1e4) / 1e4 + 0;
}
