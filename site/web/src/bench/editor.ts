import { defaultKeymap, history, historyKeymap, invertedEffects, isolateHistory } from "@codemirror/commands";
import { jsonLanguage } from "@codemirror/lang-json";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { shell } from "@codemirror/legacy-modes/mode/shell";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Compartment, EditorState, type Extension, StateEffect, StateField, type Transaction } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { h } from "../dom";
import type { Mark } from "../operations";
import { documentOf, ExactText, type Form, formOf } from "./exact";
import { spliceBetween } from "./splice";
import type { Span } from "./types";

const colours = HighlightStyle.define([
  { tag: [tags.propertyName, tags.keyword], class: "code-key" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.comment, tags.meta], class: "code-comment" },
]);
const shellLanguage = StreamLanguage.define(shell);

const setLit = StateEffect.define<DecorationSet>();
const lit = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setLit))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** Gives the document a form outright. Undo carries one, so that it brings back the very bytes. */
const setForm = StateEffect.define<Form>();
const formIn = ({ effects }: Transaction) => effects.findLast((effect) => effect.is(setForm))?.value;

interface Setup {
  text: string;
  json: boolean;
  label: string;
  hint: string;
  extensions: Extension[];
  onEdit(text: string): void;
}

/** The editor of one file. All its spans are the engine's: bytes of the exact text. */
export class Editor {
  readonly view: EditorView;
  #exact: ExactText;
  /** The form of the text that is being pasted or dropped. */
  #pasted: Form | undefined;
  #replacing = false;
  #locked = false;
  #litKey = "";
  readonly #lock = new Compartment();
  readonly #marks = new Map<string, readonly Mark[]>();

  constructor({ text, json, label, hint, extensions, onEdit }: Setup) {
    this.#exact = new ExactText(text);
    this.view = new EditorView({
      doc: documentOf(text),
      extensions: [
        extensions,
        lineNumbers(),
        history(),
        highlightSpecialChars(),
        placeholder(hint),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        json ? jsonLanguage : shellLanguage,
        syntaxHighlighting(colours),
        lit,
        this.#lock.of([]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.clipboardInputFilter.of((pasted) => {
          this.#pasted = formOf(pasted);
          return documentOf(pasted);
        }),
        invertedEffects.of((change) => (change.docChanged || formIn(change) ? [setForm.of(this.#exact.form)] : [])),
        EditorView.updateListener.of(({ transactions }) => {
          const before = this.#exact;
          for (const change of transactions) this.#follow(change);
          if (this.#exact !== before && !this.#replacing) onEdit(this.text);
        }),
      ],
    });
  }

  get text(): string {
    return this.#exact.text;
  }

  /** Puts in other text, as one step that can be undone. */
  set text(text: string) {
    if (text === this.text) return;
    const { at, remove, insert } = spliceBetween(this.view.state.doc.toString(), documentOf(text));
    this.#replacing = true;
    this.view.dispatch({
      changes: { from: at, to: at + remove, insert },
      effects: setForm.of(formOf(text)),
      annotations: isolateHistory.of("full"),
    });
    this.#replacing = false;
  }

  #follow(change: Transaction): void {
    const given = formIn(change);
    if (!change.docChanged && !given) return;
    if (this.#litKey) this.#litKey = "moved";
    const pasted = change.isUserEvent("input.paste") || change.isUserEvent("input.drop") ? this.#pasted : undefined;
    const form = given ?? this.#exact.formAfter(change.changes, change.startState.doc, pasted);
    this.#exact = ExactText.from(change.newDoc, form);
  }

  set locked(locked: boolean) {
    if (locked !== this.#locked)
      this.view.dispatch({ effects: this.#lock.reconfigure(EditorState.readOnly.of(locked)) });
    this.#locked = locked;
  }

  range({ start, end }: Span): { from: number; to: number } {
    return { from: this.#exact.position(start), to: this.#exact.position(end) };
  }

  /** Replaces the underlines of one source, such as "problems". They must be about the present text. */
  setMarks(source: string, marks: readonly Mark[]): void {
    const old = this.#marks.get(source) ?? [];
    // Redrawing the text under an input method would end its composition.
    if (marks === old || marks.length + old.length === 0 || this.view.compositionStarted) return;
    this.#marks.set(source, marks);
    const diagnostics = [...this.#marks.values()].flat().map(
      (mark): Diagnostic => ({
        ...this.range(mark),
        severity: mark.severity,
        message: mark.html,
        renderMessage: () => h("span", { innerHTML: mark.html }),
      }),
    );
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  /** Lights a span, or nothing. With reveal, the editor scrolls to it, but the page stays put. */
  light(span: Span | undefined, reveal: boolean): void {
    if (this.view.compositionStarted) return;
    const { from, to } = span ? this.range(span) : { from: 0, to: 0 };
    const key = from < to ? `${from},${to}` : "";
    if (key !== this.#litKey) {
      const marks = from < to ? Decoration.set(Decoration.mark({ class: "lit" }).range(from, to)) : Decoration.none;
      this.view.dispatch({ effects: setLit.of(marks) });
    }
    this.#litKey = key;
    if (span && reveal) this.#reveal(from);
  }

  #reveal(position: number): void {
    const { scrollDOM } = this.view;
    const { top, bottom } = this.view.lineBlockAt(position);
    const hidden = top < scrollDOM.scrollTop || bottom + 16 > scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (hidden) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  /** Selects a span, or all the text, and takes the focus. */
  select(span: Span = { start: 0, end: Infinity }): void {
    this.#select(this.range(span));
  }

  selectLine(line: number): void {
    const { doc } = this.view.state;
    this.#select(doc.line(Math.min(Math.max(line || 1, 1), doc.lines)));
  }

  #select({ from, to }: { from: number; to: number }): void {
    this.view.dispatch({
      selection: { anchor: from, head: to },
      effects: EditorView.scrollIntoView(from, { yMargin: 48 }),
    });
    this.view.focus();
  }
}
