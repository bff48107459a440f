// Carries a text from the home page to the playground, in this tab alone, and never in an address.
import { readJSON, remove, write } from "../storage";

const key = "permplay.pasted";

/** False if the browser's storage is blocked, or too small for the text. */
export function handOver(text: string): boolean {
  return write("sessionStorage", key, JSON.stringify(text));
}

/** The text that was handed over, which is then forgotten. */
export function takeOver(): string | undefined {
  const text = readJSON<unknown>("sessionStorage", key);
  remove("sessionStorage", key);
  return typeof text === "string" ? text : undefined;
}
