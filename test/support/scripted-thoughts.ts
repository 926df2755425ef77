import type { Scripted, SeenRequest } from "./server";

/** `undefined` if the request is not part of a line of thought. */
export const thoughtsAnswer: (request: SeenRequest) => Scripted | undefined = () => undefined;
