// The scenario keys of puzzles and tours. A link may hold anything in them.
import type { Call, Scenario } from "../bench/types";

export type PuzzleKind = "predict" | "edit";

/** See engine/puzzle. */
export function puzzleKind({ puzzle }: Scenario): PuzzleKind | undefined {
  const kind = (puzzle as { kind?: unknown } | null | undefined)?.kind;
  return kind === "predict" || kind === "edit" ? kind : undefined;
}

/** A title or a note. */
export function textIn(holder: Scenario | Call, key: "title" | "note"): string {
  const value = holder[key];
  return typeof value === "string" ? value : "";
}

/** The scenario without what makes it a puzzle, a tour or a checklist. */
export function plain(scenario: Scenario): Scenario {
  const guessed = puzzleKind(scenario) === "predict";
  const calls = guessed ? scenario.calls.map((call) => ({ ...call, expect: undefined })) : scenario.calls;
  return { ...scenario, calls, puzzle: undefined, tour: undefined, checklist: undefined };
}

/** False for a new row in which nothing is typed yet. */
export function isWritten({ input }: Call): boolean {
  const values = Object.values(input);
  return values.length === 0 || values.some((value) => value !== "");
}
