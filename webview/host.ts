import type { FromPanel, ToPanel } from "../src/views/panel-messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  setState(state: string): void;
};

const carried = document.getElementById("events")?.textContent;

/** The page stands alone, and carries its run within it. */
export const isExported = carried !== undefined;

const api: ReturnType<typeof acquireVsCodeApi> = carried
  ? {
      postMessage({ type }) {
        const data = type === "ready" && { type: "events", events: JSON.parse(carried) as unknown };
        if (data) dispatchEvent(new MessageEvent("message", { data }));
      },
      setState: () => undefined,
    }
  : acquireVsCodeApi();

export function post(message: FromPanel): void {
  api.postMessage(message);
}

/** Returns the way to stop listening. */
export function listen(listener: (message: ToPanel) => void): () => void {
  const receive = ({ data, source }: MessageEvent<ToPanel>): void => {
    // Any page that frames an export could send it a message.
    if (!isExported || source === null) listener(data);
  };
  window.addEventListener("message", receive);
  return () => window.removeEventListener("message", receive);
}

/** After a reload of the window, VS Code hands this back to the host, which then knows what run to show. */
export function rememberForRestore(state: string): void {
  api.setState(state);
}
