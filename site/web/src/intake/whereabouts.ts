import { h } from "../dom";
import { say, t } from "../messages";

const systems = ["macOS", "Linux", "Windows"];

/** Says where Claude Code keeps its files on each system, and how to reach a hidden folder there. */
export function whereabouts(): HTMLElement {
  const entry = (name: string, key: string) => [h("dt", {}, name), h("dd", {}, say(key))];
  const entries = [
    ...entry(t("where.anywhere"), "where.project"),
    ...systems.flatMap((system) => entry(system, `where.${system}`)),
  ];
  return h("details", { className: "intake-where" }, h("summary", {}, t("where.title")), h("dl", {}, ...entries));
}
