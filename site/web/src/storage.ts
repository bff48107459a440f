// The browser's storage, which throws when it is blocked or full. These functions never do.

export const areas = ["localStorage", "sessionStorage"] as const;
export type Area = (typeof areas)[number];

/** Starts the keys under which a tab keeps what it shows. The playground's "Clear all" removes them. */
export const tabPrefix = "permplay.tab.";

function attempt<Result>(area: Area, use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(window[area]);
  } catch {
    return undefined;
  }
}

/** The caller checks the value's version and shape. */
export function readJSON<Value>(area: Area, key: string): Value | undefined {
  return attempt(area, (storage) => JSON.parse(storage.getItem(key) ?? "null")) ?? undefined;
}

export function write(area: Area, key: string, text: string): boolean {
  return attempt(area, (storage) => storage.setItem(key, text) ?? true) === true;
}

export function remove(area: Area, key: string): void {
  attempt(area, (storage) => storage.removeItem(key));
}

export function removeAll(area: Area, ...prefixes: string[]): void {
  for (const key of keys(area, ...prefixes)) remove(area, key);
}

export function keys(area: Area, ...prefixes: string[]): string[] {
  return (attempt(area, Object.keys) ?? []).filter((key) => prefixes.some((prefix) => key.startsWith(prefix)));
}
