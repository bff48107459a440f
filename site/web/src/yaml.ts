// The YAML library of engine/internal/yaml, whose Go counterpart is too large for the WebAssembly.
import { CORE_SCHEMA, load } from "js-yaml";

/** Returns a YAML text as JSON, or "" if it is not YAML. */
export function yamlAsJSON(source: string): string {
  try {
    return JSON.stringify(load(source, { schema: CORE_SCHEMA, json: true }) ?? null);
  } catch {
    return "";
  }
}
