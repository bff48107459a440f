// Runs wasm/engine. Its first message is the compiled module, to which it answers "ready". It then
// answers each request with one string. After a failure it posts null.
import { startGo } from "../go";
import { yamlAsJSON } from "../yaml";

declare const permplay: (operation: string, json: string) => string | undefined;

Object.assign(self, { permplayYAML: yamlAsJSON });

self.onmessage = ({ data: program }: MessageEvent<WebAssembly.Module>) => {
  self.onmessage = ({ data: [operation, json] }) => postMessage(permplay(operation, json) ?? null);
  startGo(program).then(
    () => postMessage("ready"),
    () => postMessage(null),
  );
};
self.onmessageerror = () => postMessage(null);
