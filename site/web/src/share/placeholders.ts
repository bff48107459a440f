// Keeps masked values from ending up in a real settings file unnoticed.
import type { Extension } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";
import { choose, h } from "../dom";
import { say, t } from "../messages";

// The form that engine/mask gives them. It is matched here, so that files can be saved while the engine is down.
const placeholder = /__MASKED_\d+__/g;

/** Resolves to true if the text has no masked value, or the user wants it all the same. */
export async function confirmRealFile(text: string): Promise<boolean> {
  const found = [...new Set(text.match(placeholder))];
  if (!found[0]) return true;
  const answer = await choose(
    t("share.notReal"),
    h("p", {}, say("share.notReal.about", found.length, found[0])),
    h(
      "div",
      { className: "share-action" },
      h("button", { className: "button primary", value: "" }, t("share.notReal.cancel")),
      h("button", { className: "button", value: "anyway" }, t("share.notReal.anyway")),
    ),
  );
  return answer === "anyway";
}

/** Marks masked values in an editor, for those who copy from it by hand. */
export function placeholderMarks(): Extension {
  const decoration = Decoration.mark({ class: "masked-value", attributes: { title: t("share.placeholder") } });
  const matcher = new MatchDecorator({ regexp: new RegExp(placeholder), decoration });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update: ViewUpdate) {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}
