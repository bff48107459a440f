// The questions that choose starter policies. site/starter combines them.
import { find, h, messageOf } from "../dom";
import { tools } from "../engine";
import { say, t } from "../messages";
import { pageURL } from "../page";
import { copyAction, preview, saveAction } from "../share/controls";

const root = find(document, ".starters");
const form = find<HTMLFormElement>(root, "form");
const status = find(root, "[role=status]");
const result = find(root, ".starters-result");
const starters = JSON.parse(root.dataset.starters ?? "");
const fileNames: Record<string, string> = { managed: "managed-settings.json", flag: "ci-settings.json" };
let turn = 0;

async function combine(): Promise<void> {
  const mine = ++turn;
  const answers = new FormData(form);
  const names = [...answers.getAll("stack"), answers.get("place")].filter(Boolean).map(String);
  // The old file must not be taken for the answer to the new choice.
  result.inert = true;
  try {
    const request = { starters, names, powerShell: Boolean(answers.get("powerShell")) };
    const { text, fragment, scope } = await tools.request("combineStarters", request);
    if (mine !== turn) return;
    status.replaceChildren(say(`starters.save.${scope}`));
    result.replaceChildren(
      preview(text, [], t("starters.file")),
      copyAction(t("starters.copy"), text),
      saveAction(t("starters.download"), fileNames[scope] ?? "settings.json", text, "button"),
      h("a", { className: "button", href: pageURL(`play/#${fragment}`) }, t("example.open")),
    );
  } catch (error) {
    if (mine !== turn) return;
    status.textContent = messageOf(error);
    result.replaceChildren();
  }
  result.inert = false;
}

form.onchange = combine;
// By then, the browser has put back the answers of an earlier visit.
addEventListener("pageshow", combine);
