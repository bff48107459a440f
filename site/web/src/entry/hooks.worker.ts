// Runs hook scripts. It says "ready" once, then answers each request with an outcome as JSON, or with null if it is broken.
// While it gets a runtime ready it sends news of that, and "ready" again when the run starts anew.
import { startGo } from "../go";
import type { RuntimeName } from "../hooks/assets";
import type { HookOutcome, HookRequest, Loading } from "../hooks/client";
import { prepare, runJob } from "../hooks/runtimes";

declare function permplayRunHook(scenario: string, run: string, runtime: typeof runJob): string | undefined;

/** Each round loads something that a later script of the hook needs. A script could make up such needs without end. */
const maxRounds = 20;

async function answer({ scenario, run }: HookRequest): Promise<string | null> {
  for (let round = 0; round < maxRounds; round++) {
    const outcome = permplayRunHook(round ? "" : scenario, run, runJob) ?? null;
    const { gap }: Partial<HookOutcome> = JSON.parse(outcome ?? "{}");
    if (gap?.code !== "gap.runtime") return outcome;
    const runtime = gap.subject as RuntimeName;
    postMessage({ runtime } satisfies Loading);
    try {
      await prepare(runtime, (progress) => postMessage({ runtime, progress } satisfies Loading));
    } catch {
      return JSON.stringify({ gap: { code: "gap.runnerUnavailable", subject: "" } } satisfies HookOutcome);
    }
    postMessage("ready");
  }
  return null;
}

addEventListener("message", ({ data }: MessageEvent<HookRequest>) => {
  // A stack overflow leaves the instance corrupt.
  answer(data).then(
    (outcome) => postMessage(outcome),
    () => postMessage(null),
  );
});

startGo("hooks.wasm").then(
  () => postMessage("ready"),
  () => postMessage(null),
);
