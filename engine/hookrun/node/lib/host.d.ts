/** What host.go gives every file of this folder. */
declare const host: {
  /** A Job, as JSON. */
  job: string;
  builtin(name: string): ((given: typeof host, module: { exports: unknown }, require: unknown) => void) | null;
  /** Asks the shell (see package language). The reply starts with an error name, or with "". */
  request(...fields: Field[]): [string, ...string[]];
  requestBytes(...fields: Field[]): [string, ...ArrayBuffer[]];
  exit(status: number): never;
  takeUnhandled(): unknown[];
  load(file: string, text: string, format: string, program: string): Callback | [string, string] | null;
  evaluate(file: string): [Promise<unknown>, Record<string, unknown>];
  thrown(reason: unknown): unknown;
  caller(): string;
  encode(text: string, encoding: string): ArrayBuffer;
  decode(data: Uint8Array, encoding: string): string;
  digest(algorithm: string, data: Uint8Array): ArrayBuffer;
  parseURL(address: string, base: string): Record<string, string> | null;
};

/** A path, or a file: URL. */
type Place = string | { href: string };
type Field = string | number | Uint8Array;
type Data = string | Uint8Array;
/** A value from the script, which may be anything. */
// biome-ignore lint/suspicious/noExplicitAny: scripts are not typed
type Given = any;
type Callback = (...args: Given[]) => Given;

interface Job {
  program: "node" | "bun" | "tsx";
  /** Empty for source from the command line or standard input. */
  file: string;
  source: string;
  format?: string;
  print: boolean;
  argv: string[];
  env: Record<string, string>;
}
