import { InputError } from "../run/run";
import type { Digest, Move, Moved, Thinking } from "../run/thoughts";
import { remove, update } from "./edits";
import { readParameters } from "./parameters";
import type { Applied, Need, Pattern } from "./pattern";
import { patternNamed } from "./registry";
import { Structure } from "./structure";

/** One line of thought under one pattern. */
export class Session {
  readonly settings: Record<string, unknown>;
  readonly structure = new Structure();
  readonly moves: Thinking["moves"] = [];
  private readonly state: unknown;
  private readonly authored = new Set<string>();

  constructor(
    readonly pattern: Pattern,
    settings: unknown,
  ) {
    this.settings = readParameters(pattern.settings, settings) as Record<string, unknown>;
    this.state = pattern.init(this.settings, this.structure);
  }

  static replay({ pattern, settings, moves }: Pick<Thinking, "pattern" | "settings" | "moves">): Session {
    const session = new Session(patternNamed(pattern), settings);
    for (const { move, at } of moves) session.move(move, at);
    return session;
  }

  /** A wrong move throws an `InputError`, and changes nothing. */
  move(move: Move, at: string): Applied & { event: Moved } {
    if (this.moves.length === 0 && move.action !== "create")
      throw new InputError(
        `Nothing has begun that "${move.action}" could work on. The first action is create.`,
      );
    const before = this.structure.now;
    this.structure.now = at;
    let applied: Applied;
    try {
      applied = this.apply(move);
    } catch (error) {
      this.structure.now = before;
      throw error;
    }
    this.moves.push({ at, move });
    return {
      ...applied,
      event: { type: "moved", at, move, ...this.structure.drain(), progress: this.progress() },
    };
  }

  next(): Need[] {
    return this.moves.length > 0 ? this.pattern.next(this.state) : [];
  }

  progress(): number {
    return this.moves.length > 0 ? this.pattern.progress(this.state) : 0;
  }

  digest(): Digest {
    return {
      type: "digest",
      ...(this.moves.length > 0 ? this.pattern.digest(this.state) : { sections: [] }),
    };
  }

  private apply(move: Move): Applied {
    const { pattern, state, structure } = this;
    if (move.action === "update") {
      const thought = update(structure, move, this.authored);
      pattern.updated?.(state, thought);
      return { current: thought.id };
    }
    if (move.action !== "delete") return pattern.apply(state, move);
    const gone = remove(structure, move, pattern.deletes ?? "subtree");
    pattern.deleted?.(state, gone);
    return { current: gone[0]?.parentId, figures: { deleted: gone.length } };
  }
}
