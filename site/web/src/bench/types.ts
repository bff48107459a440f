export const scopes = ["managed", "flag", "local", "project", "user"] as const;
export type Scope = (typeof scopes)[number];
export type Decision = "allow" | "ask" | "deny" | "classifier" | "unknown";

export interface Call {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
  readonly expect?: Decision;
  readonly [key: string]: unknown;
}

export interface StatedOutcome {
  readonly hook: string;
  /** Without it, the outcome holds for every call. */
  readonly call?: Call;
  readonly exit: number;
  readonly stdout?: string;
  readonly stderr?: string;
}

/**
 * A scenario's JSON (docs/scenario.md), with each settings file as its exact text. It is never changed
 * in place: what is the same object is taken to be unchanged, and is not sent to the engine again.
 */
export interface Scenario {
  readonly settings: Readonly<Partial<Record<Scope, string>>>;
  readonly calls: readonly Call[];
  readonly mode?: string;
  readonly files?: Readonly<Record<string, string>>;
  readonly symlinks?: Readonly<Record<string, string>>;
  readonly absent?: readonly string[];
  readonly hookOutcomes?: readonly StatedOutcome[];
  readonly [key: string]: unknown;
}

/** A range of UTF-8 bytes in a file's exact text, as the engine counts. */
export interface Span {
  readonly start: number;
  readonly end: number;
}
