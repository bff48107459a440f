import { button, h, messageOf } from "../dom";
import { openHistory } from "../history/open";
import { say, t } from "../messages";
import type { Playground } from "../play/playground";
import { type Entry, type Folder, transcriptsIn } from "./entries";
import { menu, remark, showIntake } from "./frame";
import type { Lookout } from "./lookout";
import type { Outcome, Place } from "./operations";
import { ownScenario, place } from "./placing";
import { FolderReader } from "./reader";

const roles = ["project", "user"] as const;

/** A short list stands open. */
const fewFiles = 6;

/** Reads a folder's set-up, shows what was read, and adds it once the user agrees. It resolves when its dialog closes. */
export function openFolder(playground: Playground, folder: Folder, lookout: Lookout): Promise<void> {
  const { bench } = playground;
  const reader = new FolderReader(folder);
  const given: Place = {};
  const fields = h("div", { className: "intake-fields" });
  const report = h("div", { className: "intake-report", role: "status" }, remark(t("folder.reading")));
  const foot = h("div", { className: "intake-foot" });
  const dialog = showIntake(t("folder.title", folder.name), fields, report, foot);
  const [cwd, home] = [pathField("cwd"), pathField("home")];
  let latest: Promise<Outcome>;

  function pathField(key: "cwd" | "home"): HTMLInputElement {
    const field = h("input", { className: "field", spellcheck: false, required: true });
    field.pattern = String.raw`\s*(\/|[A-Za-z]:[\\\/]).*`;
    field.title = t("folder.absolute");
    field.onchange = () => field.checkValidity() && correct({ [key]: field.value.trim() });
    return field;
  }

  async function correct(change: Place): Promise<void> {
    const reading = reader.read({ ...ownScenario(bench), calls: [] }, { ...Object.assign(given, change) });
    latest = reading;
    try {
      const outcome = await reading;
      if (reading === latest) show(outcome);
    } catch (error) {
      foot.replaceChildren(button(t("bench.retry"), () => correct({})));
      report.replaceChildren(remark(say("open.failed", folder.name, messageOf(error)), true));
    }
  }

  function show(outcome: Outcome): void {
    for (const [key, field] of [["cwd", cwd] as const, ["home", home] as const])
      if (!given[key] && field.validity.valid === (field.value !== "")) field.value = outcome.place[key] ?? "";
    if (!fields.firstChild) {
      const choices = roles.map((role): [string, string] => [role, t(`folder.role.${role}`)]);
      fields.append(
        menu(t("paste.takenFor"), choices, outcome.place.role ?? "", (role) => correct({ role } as Place)),
        h("label", {}, h("span", {}, t("env.home")), home),
        h("label", {}, h("span", {}, t("env.cwd")), cwd),
      );
    }
    fields.hidden = isBare(outcome);
    report.replaceChildren(...describe(outcome, reader));
    const transcripts = reader.at(outcome.transcripts);
    // The wrong folder must not wipe the settings that are there.
    if (isBare(outcome)) {
      foot.replaceChildren();
      return;
    }
    // Buttons stay as they are, since a press on one may be what ended the typing.
    if (foot.querySelector(".primary") && foot.childElementCount === (transcripts ? 2 : 1)) return;
    foot.replaceChildren(button(t("folder.add"), add, "button primary"));
    if (transcripts) foot.prepend(button(t("folder.addWithHistory"), () => addWithHistory(transcripts)));
  }

  async function add(): Promise<boolean> {
    if (!cwd.reportValidity() || !home.reportValidity()) return false;
    const outcome = await latest.catch(() => {}); // correct says why
    if (!outcome || !dialog.open) return false;
    dialog.close();
    const { calls } = bench.scenario;
    const news = t("folder.added", outcome.read.length, folder.name);
    lookout.watch(outcome.place.role ?? "project", reader, (onUndo) =>
      place(bench, { ...outcome.scenario, calls }, news, { leads: true, onUndo }),
    );
    return true;
  }

  async function addWithHistory(transcripts: Entry): Promise<void> {
    if (!(await add())) return;
    await openHistory(playground, await transcriptsIn(transcripts)).catch(() =>
      bench.alert("open", { text: t("history.loadFailed"), grave: true }),
    );
  }

  correct({});
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve()));
}

const isBare = ({ read, transcripts }: Outcome): boolean => !read.length && !transcripts;

function describe(outcome: Outcome, { refused }: FolderReader): HTMLElement[] {
  const { place, shown, read, spared, unseen } = outcome;
  const groups = [...Map.groupBy(read, ({ kind }) => kind)].map(([kind, files]) =>
    h(
      "details",
      { open: files.length <= fewFiles },
      h("summary", {}, t(`folder.kind.${kind}`), " ", h("small", {}, String(files.length))),
      h("ul", {}, ...files.map(({ path }) => h("li", {}, h("code", {}, path)))),
    ),
  );
  const listed = (key: string, names: readonly string[]) => (names.length ? [remark(say(key, names.join(", ")))] : []);
  const leftOut = listed(
    "folder.refused",
    refused.map((path) => path.slice(1)),
  );
  if (isBare(outcome)) return [remark(say("folder.empty")), ...leftOut];
  return [
    shown ? h("p", { className: "aside" }, t("folder.shown")) : remark(t("folder.guessed")),
    read.length ? h("h3", {}, t("folder.read", read.length)) : remark(say("folder.empty")),
    h("div", { className: "intake-files" }, ...groups),
    ...listed("folder.spared", spared),
    ...leftOut,
    ...listed("folder.unseen", unseen),
    h("p", { className: "aside" }, say(`folder.replaces.${place.role}`), " ", t("folder.limits")),
  ];
}
