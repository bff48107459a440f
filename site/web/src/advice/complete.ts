import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { EditorState, type Extension } from "@codemirror/state";
import { isScope } from "../bench/panes";
import type { Bench } from "../bench/state";
import { tools } from "../engine";
import { t } from "../messages";

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos } = context;
  const opening = context.matchBefore(/"[\w$]*/);
  const next = state.sliceDoc(pos, pos + 1);
  if (!opening || /[^\s",\]}]/.test(next)) return null;
  const options = await tools.request("complete", { before: state.sliceDoc(0, pos) }).catch(() => []);
  const closing = next === '"' ? "" : '"';
  return {
    from: opening.from + 1,
    validFor: /^[\w$]+$/,
    // The engine's order puts the commonest first.
    options: options.map(({ insert, ...shown }, i) =>
      snippetCompletion(insert + closing, { ...shown, sortText: String(1000 + i) }),
    ),
  };
}

/** Completes keys, their values, tool names and rule forms inside the strings of a settings file. */
export function completion(_bench: Bench, name: string): Extension {
  if (!isScope(name)) return [];
  return [
    autocompletion({ override: [complete], icons: false }),
    EditorState.phrases.of({ Completions: t("advice.form.list") }),
  ];
}
