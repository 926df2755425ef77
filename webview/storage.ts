/**
 * The webview's own state is the host's, so what the page wants back after a reload goes in the
 * browser's session storage. A browser may refuse that, which costs only the reader's place.
 */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

export function recall(key: string): unknown {
  return withStorage((storage): unknown => JSON.parse(storage.getItem(key) ?? "null"));
}

export function keep(key: string, value: unknown): void {
  withStorage((storage) => storage.setItem(key, JSON.stringify(value)));
}
