import type { ChangeSet, Text } from "@codemirror/state";

const byteOrderMark = "\ufeff";
const lineBreak = /\r\n?|\n/g;

/** What an editor's document leaves out of a text: its byte-order mark, and each line's own break. */
export interface Form {
  readonly mark: string;
  readonly breaks: readonly string[];
}

export function formOf(text: string): Form {
  return { mark: text.startsWith(byteOrderMark) ? byteOrderMark : "", breaks: text.match(lineBreak) ?? [] };
}

/** A text as an editor holds it, which is also how a shell needs it. */
export function documentOf(text: string): string {
  return text.slice(text.startsWith(byteOrderMark) ? 1 : 0).replace(lineBreak, "\n");
}

/**
 * A file's exact text beside its editor's document, which has no byte-order mark and one kind of line
 * break. This is also the one place where the engine's byte offsets become editor positions.
 */
export class ExactText {
  readonly text: string;
  readonly form: Form;
  #positions: Uint32Array | undefined;

  constructor(text: string, form = formOf(text)) {
    this.text = text;
    this.form = form;
  }

  static from(document: Text, form: Form): ExactText {
    const lines = Array.from(document.iterLines(), (line, i) => line + (form.breaks[i] ?? ""));
    return new ExactText(form.mark + lines.join(""), form);
  }

  /**
   * The form after an edit. Each line keeps its own break, and new lines get that of the first. But a
   * paste that leaves nothing of the old text, blanks aside, brings its own form.
   */
  formAfter(changes: ChangeSet, before: Text, pasted?: Form): Form {
    let own = pasted;
    changes.iterGaps((from, _from, length) => {
      if (own && before.sliceString(from, from + length).trim()) own = undefined;
    });
    const { mark, breaks } = this.form;
    const usual = breaks[0] ?? pasted?.breaks[0] ?? "\n";
    const runs: string[][] = [];
    let kept = 0;
    changes.iterChanges((from, to, _from, _to, inserted) => {
      const [first, last] = [before.lineAt(from).number - 1, before.lineAt(to).number - 1];
      if (first === last && inserted.lines === 1) return;
      const added = Array.from({ length: inserted.lines - 1 }, (_, i) => own?.breaks[i] ?? usual);
      runs.push(breaks.slice(kept, first), added);
      kept = last;
    });
    return { mark: own?.mark ?? mark, breaks: runs.length ? [...runs, breaks.slice(kept)].flat() : breaks };
  }

  /** The editor position of a UTF-8 byte offset. An offset past the end gives the end. */
  position(offset: number): number {
    this.#positions ??= this.#index();
    return this.#positions[Math.min(offset, this.#positions.length - 1)] ?? 0;
  }

  #index(): Uint32Array {
    const bytes = new TextEncoder().encode(this.text);
    const positions = new Uint32Array(bytes.length + 1);
    let position = 0;
    for (let i = this.form.mark ? 3 : 0; i < bytes.length; i++) {
      const byte = bytes[i] ?? 0;
      positions[i] = position;
      const continues = (byte & 0xc0) === 0x80 || (byte === 13 && bytes[i + 1] === 10);
      if (!continues) position += byte >= 0xf0 ? 2 : 1;
    }
    positions[bytes.length] = position;
    return positions;
  }
}
