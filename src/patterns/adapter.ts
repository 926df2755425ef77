import * as z from "zod";
import { InputError } from "../run/run";
import type { Move, Thought } from "../run/thoughts";
import { readParameters } from "./parameters";
import type { Pattern } from "./pattern";
import { Saved, savedOf, sequenceOf, SequentialThought } from "./sequential";
import { Session } from "./session";

/** What a move did: its `current` thought, its `figures`, and the `event` for a journal. */
export type Made = ReturnType<Session["move"]>;

/** The published interface. A wrong call throws an `InputError`, and changes nothing. */
export interface ReasoningPattern<Node, Session> {
  readonly patternName: string;
  readonly patternVersion: string;
  initializeSession(settings?: unknown): Session;
  /** Any move. The action is `create` at first and `continue` after, unless one is given. */
  act(move: Partial<Move>, session: Session): Made;
  /** The same, for a move that has a thought. It gives the node that was made or worked on. */
  createNode(content: string, session: Session, move?: Partial<Omit<Move, "content">>): Node;
  updateNode(nodeId: string, changes: Partial<Pick<Thought, "content" | "metadata">>, session: Session): Node;
  deleteNode(nodeId: string, session: Session): void;
  getNextActions(session: Session): string[];
  /** From 0 to 1. */
  evaluateProgress(session: Session): number;
  serializeSession(session: Session): string;
  deserializeSession(text: string): Session;
  exportToSequentialFormat(session: Session): SequentialThought[];
  /** This pattern's own export comes back whole, with its settings. Anything else is taken as a plain chain. */
  importFromSequentialFormat(thoughts: unknown, settings?: unknown): Session;
}

export interface Surroundings {
  /** Hears of each move that any call has made, in order: of an import's, only once all of them have been taken. */
  onMove?: (made: Made, session: Session) => void;
  clock?: () => string;
}

const Sequence = z.object({ thoughts: z.array(SequentialThought).min(1) });

/** An adapter holds nothing, so a caller that wants one call's events may make one for that call. */
export function adapt(
  pattern: Pattern,
  { onMove, clock = () => new Date().toISOString() }: Surroundings = {},
): ReasoningPattern<Thought, Session> {
  const act = ({ action, parameters = {}, ...rest }: Partial<Move>, session: Session): Made => {
    action ??= session.moves.length > 0 ? "continue" : "create";
    const made = session.move({ action, ...rest, parameters }, clock());
    onMove?.(made, session);
    return made;
  };
  const nodeAfter = (move: Partial<Move>, session: Session): Thought =>
    session.structure.get(act(move, session).current ?? move.nodeId ?? "n1");
  const restore = ({ settings, moves }: Pick<Saved, "settings" | "moves">): Session => {
    const session = new Session(pattern, settings);
    for (const made of moves.map(({ move, at }) => session.move(move, at))) onMove?.(made, session);
    return session;
  };
  return {
    patternName: pattern.name,
    patternVersion: pattern.version,
    initializeSession: (settings) => new Session(pattern, settings),
    act,
    createNode: (content, session, move) => nodeAfter({ ...move, content }, session),
    updateNode: (nodeId, { content, metadata = {} }, session) =>
      nodeAfter({ action: "update", nodeId, content, parameters: { metadata } }, session),
    deleteNode: (nodeId, session) => void act({ action: "delete", nodeId }, session),
    getNextActions: (session) =>
      session.next().map(({ suggestion, how }) => (how ? `${suggestion} (${how})` : suggestion)),
    evaluateProgress: (session) => session.progress(),
    serializeSession: (session) => JSON.stringify(savedOf(session)),
    deserializeSession(text) {
      const saved = readSaved(text);
      if (saved.pattern === pattern.name) return restore(saved);
      throw new InputError(
        `This is a session of ${saved.pattern}, not of ${pattern.name}. To change pattern, export it in the sequential format.`,
      );
    },
    exportToSequentialFormat: (session) =>
      sequenceOf(session).map((thought, index) =>
        index > 0 ? thought : { ...thought, coppice: savedOf(session) },
      ),
    importFromSequentialFormat(given, settings) {
      const { thoughts } = readParameters(Sequence, { thoughts: given });
      const origin = originOf(pattern, thoughts);
      const known = origin?.structure.thoughts.size ?? 0;
      const added = thoughts.slice(known).map(({ thought, ...fields }, index) => {
        delete fields.coppice;
        const action = known + index > 0 ? "continue" : "create";
        const move: Move = { action, content: thought, parameters: pattern.name === "chain" ? fields : {} };
        return { at: clock(), move };
      });
      const start = origin ?? new Session(pattern, settings);
      return restore({ settings: start.settings, moves: [...start.moves, ...added] });
    },
  };
}

/** Reads what `serializeSession` wrote, as text or as an object. Its `pattern` says which adapter can take it. */
export function readSaved(given: unknown): Saved {
  let data = given;
  try {
    if (typeof given === "string") data = JSON.parse(given);
  } catch {
    throw new InputError("This is not a serialised session, as it is not JSON. Give the whole of an export.");
  }
  // Strictly, since a forgiving reader would drop the nulls in a move's parameters.
  const { data: saved, error } = Saved.safeParse(data);
  if (saved) return saved;
  const key = z.core.toDotPath(error.issues[0]?.path ?? []) || "shape";
  throw new InputError(`This is not a serialised session: its ${key} is wrong. Give the whole of an export.`);
}

/** The session that was exported, if it is this pattern's and its thoughts have not been changed since, only added to. */
function originOf(pattern: Pattern, thoughts: SequentialThought[]): Session | undefined {
  const saved = Saved.safeParse(thoughts[0]?.coppice).data;
  if (saved?.pattern !== pattern.name) return undefined;
  const session = Session.replay(saved);
  return sequenceOf(session).every(({ thought }, index) => thought === thoughts[index]?.thought)
    ? session
    : undefined;
}
