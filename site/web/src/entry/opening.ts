// What the playground does before its editors have arrived: it starts the engine, and shows what a link holds.
import { showRecorded } from "../bench/recorded";
import { withdrawVerdicts } from "../bench/slots";
import { find } from "../dom";
import { engine } from "../engine";
import { tabDraft } from "../play/drafts";
import { currentLink, ownDraft } from "../play/playground";

/** An engine that has not answered within this time is being downloaded, and the page has time to spare. */
const cachedStart = 700;

const [root, link] = [find(document, ".bench"), currentLink()];

engine.warmUp();
if (link || ownDraft()) {
  // The prerendered example is not what the reader came for.
  withdrawVerdicts(root);
  root.classList.add("opening");
  setTimeout(() => root.classList.add("rehearsing"), cachedStart);
}
if (link) {
  root.classList.add("from-link");
  if (!tabDraft(link)) showRecorded(currentLink, (list) => find(root, ".calls > .box-head").after(list));
}
