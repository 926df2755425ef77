import { useLayoutEffect, useState } from "preact/hooks";

export type TabId = "result" | "scorecards";

/** Where the reader is. */
export interface Bookmark {
  tab: TabId;
  /** The node on the Scorecards tab. */
  node?: string;
}

/**
 * VS Code throws a hidden panel's page away, and the webview state is the host's, so what the page
 * wants to keep goes in the session's storage. A browser may refuse that, which costs only the place.
 */
function recall(key: string): unknown {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function keep(key: string, value: Bookmark | number): void {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {
    // As above.
  }
}

export function useBookmark(runKey: string): [Bookmark, (change: Partial<Bookmark>) => void] {
  const [bookmark, set] = useState(() => (recall(runKey) as Bookmark | null) ?? { tab: "result" as const });
  useLayoutEffect(() => keep(runKey, bookmark), [runKey, bookmark]);
  return [bookmark, (change) => set((before) => ({ ...before, ...change }))];
}

/** Gives each view its own scroll position, so that coming back from a scorecard lands where the reader left. */
export function useScrollOf(viewKey: string): void {
  useLayoutEffect(() => {
    scrollTo(0, Number(recall(viewKey)));
    const save = (): void => keep(viewKey, scrollY);
    addEventListener("scroll", save);
    return () => removeEventListener("scroll", save);
  }, [viewKey]);
}
