import type { RunEvent, Started } from "../run/events";
import { RunRecord } from "../run/records";
import { Halt, type Run, StepLost } from "../run/run";
import { fold, initialState, type RunState } from "../run/state";
import { Drafts } from "../store/drafts";
import { journalPath } from "../store/layout";
import { type Appender, openAppender } from "../store/lines";

const RECORD_TYPES = new Set<string>(RunRecord.options.map((record) => record.shape.type.value));

/** What a journal already holds, and where it ends on disk. */
export interface Past {
  header: Started;
  events: RunEvent[];
  end: number;
}

/** The open journal of a run whose lock this process holds. */
export class Journal implements Run {
  readonly state: RunState;
  private readonly file: Appender;
  private readonly drafts: Drafts;
  private readonly records = new Map<string, string>();

  constructor(
    root: string,
    past: Past,
    private readonly onEvent: (event: RunEvent, state: RunState) => void,
  ) {
    this.state = initialState(past.header);
    for (const event of past.events) this.remember(event);
    this.file = openAppender(journalPath(root, past.header.id), past.end);
    this.drafts = new Drafts(root, past.header.id);
  }

  append(event: RunEvent): void {
    this.file.append(event, event.type === "step" || event.type === "ended");
    this.remember(event);
    this.onEvent(event, this.state);
  }

  step = async <T>(key: string, work: () => T | Promise<T>): Promise<T> => {
    const done = this.state.steps.get(key);
    if (done?.lost !== undefined) throw new StepLost(done.lost);
    if (done) return done.result as T;
    try {
      const result = await work();
      if (result !== undefined) this.append({ type: "step", key, result });
      return result;
    } catch (error) {
      if (error instanceof StepLost) this.append({ type: "step", key, lost: error.message });
      throw error;
    }
  };

  draft = <T>(key: string, work: () => Promise<T>): Promise<T> => this.drafts.once(key, work);

  put = (record: RunRecord): void => {
    if (this.records.get(keyOf(record)) !== fingerprint(record)) this.append(record);
  };

  question = (key: string, text: string, reason: string): string => {
    const answer = this.state.answers.get(key);
    if (answer === undefined)
      throw new Halt("EARLY_STOP", reason, "The run needs an answer to go on.", { key, text });
    return answer;
  };

  close({ discardDrafts }: { discardDrafts: boolean }): void {
    this.file.close();
    this.drafts.close({ discard: discardDrafts });
  }

  private remember(event: RunEvent): void {
    fold(this.state, event);
    if (isRecord(event)) this.records.set(keyOf(event), fingerprint(event));
  }
}

function isRecord(event: RunEvent): event is RunRecord {
  return RECORD_TYPES.has(event.type);
}

/** Parsing puts a record's keys in its schema's order, however it was built. */
function fingerprint(record: RunRecord): string {
  return JSON.stringify(RunRecord.parse(record));
}

function keyOf(record: RunRecord): string {
  switch (record.type) {
    case "node":
    case "rubric":
    case "call":
      return `${record.type} ${record.id}`;
    case "scorecard":
      return `scorecard ${record.node} ${record.judge} ${record.round}`;
    case "ruling":
      return `ruling ${record.node}`;
    case "pin":
      return `pin ${record.path}`;
    case "notice":
      return `notice ${record.text}`;
    case "legend":
    case "conclusion":
    case "phase":
      return record.type;
  }
}
