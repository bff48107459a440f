// The scenarios that the benchmarks time.
import { execFileSync } from "node:child_process";
import { checkout } from "../test/harness.js";
import { bash, recorded, rules } from "../test/playground.js";

const [sample] = recorded("long-settings");

/** The recorded 200-rule file and its calls, repeated with other names until they have the size. */
export function scenarioOf(ruleCount, callCount) {
  const { allow, ask, deny } = sample.settings.local.permissions;
  const vary = (text, round) => (round ? text.replace(/(?=[ :*)/]|$)/, "").replace(/\w(?=\W*$)/, `$&${round}`) : text);
  const repeat = (items, count, make) =>
    Array.from({ length: count }, (_, i) => make(items[i % items.length], Math.floor(i / items.length)));
  const share = (list) => repeat(list, Math.round((list.length * ruleCount) / 200), vary);
  const commands = sample.calls.flatMap((call) => call.input.command ?? []);
  return {
    settings: { local: rules({ allow: share(allow), ask: share(ask), deny: share(deny) }) },
    calls: repeat(commands, callCount, (command, round) => bash(vary(command, round))),
  };
}

/** 250 rules and 20 calls from the generator, which nothing has been tuned to if the seed is new. */
export function drawn() {
  const flags = ["-print", `-seed=${process.env.SEED ?? 1}`];
  const scenario = JSON.parse(execFileSync("go", ["run", "./engine/reference/cmd/bench", ...flags], { cwd: checkout }));
  return { ...scenario, id: undefined };
}

const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** A third of the rules go in each list. Every second call meets a rule. */
function uniform(rule, call) {
  return (ruleCount, callCount) => {
    const third = (offset) => numbered(Math.floor(ruleCount / 3), (i) => rule(3 * i + offset));
    return {
      settings: { local: rules({ allow: third(0), ask: third(1), deny: third(2) }) },
      calls: numbered(callCount, (i) => call(i % 2 ? i * 7 : ruleCount + i)),
    };
  };
}

/** Makers of scenarios, by the shape of their rules. */
export const shapes = {
  recorded: scenarioOf,
  wildcards: uniform(
    (n) => `Bash(* --job=j${n} * --now)`,
    (n) => bash(`make build --job=j${n} -k --now`),
  ),
  paths: uniform(
    (n) => `Edit(/packages/p${n}/**/*.ts)`,
    (n) => ({ tool: "Edit", input: { file_path: `packages/p${n}/src/main.ts` } }),
  ),
  domains: uniform(
    (n) => `WebFetch(domain:h${n}.example.com)`,
    (n) => ({ tool: "WebFetch", input: { url: `https://h${n}.example.com/` } }),
  ),
  mcp: uniform(
    (n) => `mcp__server${n % 20}__tool${n}`,
    (n) => ({ tool: `mcp__server${n % 20}__tool${n}`, input: {} }),
  ),
};
