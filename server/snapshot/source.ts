import { ExpectedError } from "../expected-error";

const SAVE_AGAIN =
  "Save the output of `kubectl get ... -o yaml` again, with `>` and not by copying it from a terminal.";

/** Whether a text has Kubernetes objects in it, readable or not. */
export const mentionsObjects = (text: string) => /\bapiVersion"?:|"kind":|^[ -]*kind: [A-Z]/m.test(text);

/** A file's text. Places in it are offsets, which become line numbers only for a message. */
export class Source {
  private counted = { offset: 0, line: 1 };

  constructor(
    readonly path: string,
    readonly text: string,
  ) {}

  /** Counts on from the last call, so that asking for each document's line does not take quadratic time. */
  lineAt(offset: number): number {
    let { offset: from, line } = offset < this.counted.offset ? { offset: 0, line: 1 } : this.counted;
    for (let at = this.text.indexOf("\n", from); at !== -1 && at < offset; at = this.text.indexOf("\n", at + 1)) line++;
    this.counted = { offset, line };
    return line;
  }

  placeOf = (offset: number) => `${this.path}, line ${this.lineAt(offset)}`;

  problemAt = (offset: number, cause: string, nextStep = SAVE_AGAIN) =>
    new ExpectedError(`${this.placeOf(offset)}: ${cause}.`, { nextStep });

  /** The offset of the last character before `end` that is not white space. */
  lastBefore = (end: number) => Math.max(0, this.text.slice(0, end).trimEnd().length - 1);
}

export interface Span {
  start: number;
  end: number;
}

/** One JSON or YAML document. A list's items are parsed one at a time, so that a large list is never whole in memory. */
export interface Document extends Span {
  /** All but the items. */
  value: unknown;
  items: Iterable<{ value: unknown; start: number }>;
}
