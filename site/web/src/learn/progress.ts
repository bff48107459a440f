// Each page that is done has a key of its own, so that two tabs never write over each other. Where
// localStorage is full or blocked, the tab keeps the key, and moves it over when it can.
import { areas, keys, remove, removeAll, tabPrefix, write } from "../storage";

const prefix = "permplay.done.v1.";

/** The paths of the pages that are done, such as "puzzles/who-wins/". They hold in every language. */
export function donePages(): Set<string> {
  return new Set(areas.flatMap((area) => keys(area, prefix)).map((key) => key.slice(prefix.length)));
}

/** Returns false if the mark will not outlive this tab. */
export function markDone(path: string): boolean {
  const lasting = write("localStorage", prefix + path, "1");
  if (lasting) remove("sessionStorage", prefix + path);
  else write("sessionStorage", prefix + path, "1");
  return lasting;
}

export function canKeep(): boolean {
  const fits = write("localStorage", "permplay.probe", prefix);
  remove("localStorage", "permplay.probe");
  return fits;
}

/** Returns false if some marks must stay in the tab. */
export function moveOutOfTab(): boolean {
  return !keys("sessionStorage", prefix)
    .map((key) => markDone(key.slice(prefix.length)))
    .includes(false);
}

/** Starts the names under which a page's examples are kept, and those of the pages below it. */
export function pageName(path: string): string {
  return `page:${path}`;
}

/** Forgets a list's marks and answers, and the first release's answers, which name no page. */
export function forget(folder: string): void {
  for (const area of areas) removeAll(area, prefix + folder);
  removeAll("sessionStorage", tabPrefix + pageName(folder), `${tabPrefix}example-`);
}
