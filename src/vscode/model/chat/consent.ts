import { causeOf } from "./failure";

export const JUSTIFICATION =
  "Coppice has the model read your code, write answers and judge them. One run makes many requests.";

/**
 * VS Code asks for consent when a request is made, and asks again for each one that follows a refusal.
 * So a run hands in its requests one at a time, which takes a moment each, and one refusal answers for the rest.
 */
export class Consent {
  private last: Promise<unknown> = Promise.resolve();

  pass<T>(handIn: () => PromiseLike<T>): Promise<T> {
    const accepted = this.last.then(handIn);
    this.last = accepted.catch((error: unknown) => {
      if (causeOf(error) === "consent") throw error;
    });
    // No request may come to read it.
    this.last.catch(() => undefined);
    return accepted;
  }
}
