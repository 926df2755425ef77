import type { FromPanel, ToPanel } from "../src/views/panel-messages";

declare function acquireVsCodeApi(): {
  postMessage(message: FromPanel): void;
  setState(state: string): void;
};

const api = acquireVsCodeApi();

export function post(message: FromPanel): void {
  api.postMessage(message);
}

/** Returns the way to stop listening. */
export function listen(listener: (message: ToPanel) => void): () => void {
  const receive = ({ data }: MessageEvent<ToPanel>): void => listener(data);
  window.addEventListener("message", receive);
  return () => window.removeEventListener("message", receive);
}

/** After a reload of the window, VS Code hands this back to the host, which then knows what run to show. */
export function rememberForRestore(state: string): void {
  api.setState(state);
}
