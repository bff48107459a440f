import type { Extension } from "@codemirror/state";
import type { Bench } from "./state";

/** What an editor gets when it is made, given its file's name. */
export const editorExtensions: ((bench: Bench, name: string) => Extension)[] = [];
