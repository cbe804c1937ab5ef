/** Returns undefined if the storage is full. A browser that blocks storage throws at the mere mention of it. */
export function withStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function readJson(storage: Storage, key: string): unknown {
  return withStorage<unknown>(() => JSON.parse(storage.getItem(key) ?? "null"));
}
