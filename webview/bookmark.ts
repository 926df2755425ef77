import { useLayoutEffect, useMemo } from "preact/hooks";
import { keep, recall, useKept } from "./storage";

/** Where the reader is. */
export interface Bookmark {
  tab: "result" | "scorecards" | "map" | "activity";
  /** The node on the Scorecards tab. */
  node?: string;
}

export type Turn = (change: Partial<Bookmark>) => void;

export function useBookmark(runKey: string): [Bookmark, Turn] {
  const [bookmark, set] = useKept<Bookmark>(runKey, { tab: "result" });
  return [bookmark, (change) => set((before) => ({ ...before, ...change }))];
}

type Scrolls = Partial<Record<Bookmark["tab"], { node?: string; top: number }>>;

/** Each tab comes back as the reader left it, but another node's scorecard starts at the top. */
export function useKeptScroll(runKey: string, { tab, node: chosen }: Bookmark): void {
  const key = `${runKey}/scroll`;
  const scrolls = useMemo(() => (recall(key) ?? {}) as Scrolls, [key]);
  const node = tab === "scorecards" ? chosen : undefined;
  useLayoutEffect(() => {
    const left = scrolls[tab];
    scrollTo(0, left && left.node === node ? left.top : 0);
    const save = (): void => {
      scrolls[tab] = { node, top: scrollY };
      keep(key, scrolls);
    };
    save();
    addEventListener("scroll", save);
    return () => removeEventListener("scroll", save);
  }, [key, scrolls, tab, node]);
}
