import type { VNode } from "preact";
import type { Citation } from "../../src/run/citation";
import { shorten } from "../../src/run/words";
import { Code } from "./code";
import "./evidence.css";
import { PlaceLink } from "./place-link";

/** Citations in full. */
export function Excerpts({ citations }: { citations: Citation[] }): VNode {
  return (
    <>
      {citations.map((citation, index) =>
        citation.kind === "words" ? (
          <Words key={index} quote={citation.quote} />
        ) : (
          <Code
            key={index}
            place={citation}
            lines={citation.quote.split("\n").map((text) => ({ sign: " ", text }))}
          />
        ),
      )}
    </>
  );
}

/** Citations at a line each, like search results. */
export function Evidence({ citations }: { citations: Citation[] }): VNode | null {
  if (citations.length === 0) return null;
  return (
    <ul class="evidence bare" aria-label="Evidence">
      {citations.map((citation, index) => (
        <li key={index}>
          {citation.kind === "words" ? (
            <Words quote={citation.quote} />
          ) : (
            <>
              <PlaceLink place={citation} />
              <code title={citation.quote}>{shorten(citation.quote, 160)}</code>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

function Words({ quote }: { quote: string }): VNode {
  return (
    <p>
      <span class="muted">From the request:</span> <q>{quote}</q>
    </p>
  );
}
