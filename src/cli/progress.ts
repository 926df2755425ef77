import type { RunEvent } from "../run/events";
import type { RunState } from "../run/state";
import { plural, shorten } from "../run/words";
import { spendOf } from "../views/summary";
import { painter, plain } from "./style";

/** A line for each phase and first verdict and, on a terminal, a status line below them that keeps itself current. */
export class Progress {
  private readonly began = Date.now();
  private readonly live: boolean;
  private readonly timer?: NodeJS.Timeout;
  private readonly announced = new Set<string>();
  private state?: RunState;
  private passing = "";

  constructor(private readonly stream: NodeJS.WriteStream) {
    this.live = stream.isTTY && process.env.TERM !== "dumb";
    if (this.live) this.timer = setInterval(() => this.draw(), 500);
  }

  onEvent = (event: RunEvent, state: RunState): void => {
    this.state = state;
    if (event.type === "resumed") for (const node of state.rulings.keys()) this.announced.add(node);
    if (event.type === "call" && !event.error) this.passing = "";
    if (event.type === "phase" && !this.live) this.say(`${event.name}…`);
    if (event.type === "ruling" && event.group && !this.announced.has(event.node)) {
      this.announced.add(event.node);
      const group = state.legend?.groups.find(({ id }) => id === event.group)?.title ?? event.label;
      this.say(
        `  ${event.node} ${group.toLowerCase()}${event.provisional ? " so far" : ""}: ${state.nodes.get(event.node)?.title ?? ""}`,
      );
    }
  };

  onProgress = (text: string): void => {
    if (!this.live && text !== this.passing) this.say(text);
    this.passing = text;
  };

  say(text: string): void {
    this.clear();
    this.stream.write(`${painter(this.stream)("gray", plain(text))}\n`);
  }

  end(): void {
    clearInterval(this.timer);
    this.clear();
  }

  private draw(): void {
    const { state } = this;
    const seconds = Math.floor((Date.now() - this.began) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    const counts = state && [
      `${state.rulings.size} of ${Math.max(0, state.nodes.size - 1)} judged`,
      plural(state.usage.calls, "call"),
      spendOf(state.usage),
    ];
    const line = [time, this.passing || (state?.phase ?? "Connecting"), ...(counts ?? [])].join(" · ");
    this.clear();
    this.stream.write(shorten(plain(line), (this.stream.columns || 80) - 1));
  }

  private clear(): void {
    if (this.live) this.stream.write("\r\x1b[K");
  }
}
