import { showRuntimeLoading } from "../hooks/progress";
import { basicActions } from "./actions";
import { announceChanges } from "./announce";
import { statingActions } from "./stating";
import { Workbench } from "./workbench";

/** Makes a workbench with the features that every page gives it. Load the messages first. */
export function assemble(root: HTMLElement): Workbench {
  const bench = new Workbench(root);
  basicActions(bench);
  statingActions(bench);
  announceChanges(bench);
  showRuntimeLoading(bench);
  return bench;
}
