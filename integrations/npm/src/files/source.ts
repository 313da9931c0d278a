// A file's text, and positions in it.

/** Offsets into `Source.text`, with the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export class Source {
  /** With LF line ends, and without a byte-order mark. */
  readonly text: string;
  readonly #lineStarts: number[];
  readonly #surrogatePairs: number[];

  /** `raw` is the text as saved. */
  constructor(readonly raw: string) {
    this.text = raw.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
    this.#lineStarts = [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
    this.#surrogatePairs = Array.from(this.text.matchAll(/[\u{10000}-\u{10FFFF}]/gu), (match) => match.index);
  }

  slice({ start, end }: Span): string {
    return this.text.slice(start, end);
  }

  /** From 1. */
  lineNumber(offset: number): number {
    return countBelow(this.#lineStarts, offset + 1);
  }

  /** From 1, and in code points. */
  column(offset: number): number {
    const { start } = this.lineAt(offset);
    const pairs = countBelow(this.#surrogatePairs, offset) - countBelow(this.#surrogatePairs, start);
    return offset - start - pairs + 1;
  }

  /** Without its line end. */
  lineAt(offset: number): Span {
    const number = this.lineNumber(offset);
    const nextStart = this.#lineStarts[number];
    return {
      start: this.#lineStarts[number - 1] ?? 0,
      end: nextStart === undefined ? this.text.length : nextStart - 1,
    };
  }

  /** From an offset to the end of its line, or the whole line if nothing follows the offset. */
  restOfLine(offset: number): Span {
    const line = this.lineAt(offset);
    return this.trimmed(offset < line.end ? { start: offset, end: line.end } : line);
  }

  /** The span without the white space at its ends, unless nothing else is in it. */
  trimmed(span: Span): Span {
    const text = this.slice(span);
    if (text.trim() === "") return span;
    return { start: span.end - text.trimStart().length, end: span.start + text.trimEnd().length };
  }

  /** The first match of a pattern within a span. */
  find(pattern: RegExp, within: Span = { start: 0, end: this.text.length }): Span | undefined {
    const match = pattern.exec(this.slice(within));
    if (!match) return undefined;
    return { start: within.start + match.index, end: within.start + match.index + match[0].length };
  }
}

function countBelow(sorted: readonly number[], limit: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? limit) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
