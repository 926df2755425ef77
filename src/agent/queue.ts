import PQueue from "p-queue";

/** Holds every model call of the process, retries included. It halves on a rate limit and widens as calls succeed. */
export class CallQueue {
  private readonly queue = new PQueue({ concurrency: 1 });
  private limit = 1;

  setLimit(limit: number): void {
    this.queue.concurrency = this.limit = limit;
  }

  narrow(): void {
    this.queue.concurrency = Math.ceil(this.queue.concurrency / 2);
  }

  widen(): void {
    this.queue.concurrency = Math.min(this.limit, this.queue.concurrency + 1);
  }

  /** The signal takes a task out of the line. One that has begun is always awaited, so that its cost is recorded. */
  async add<T>(task: () => Promise<T>, priority: number, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    const waiting = new AbortController();
    const leave = (): void => waiting.abort(signal.reason);
    signal.addEventListener("abort", leave);
    const begin = (): Promise<T> => {
      signal.removeEventListener("abort", leave);
      return task();
    };
    return this.queue.add(begin, { priority, signal: waiting.signal });
  }
}
