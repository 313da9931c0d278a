// What every reader gives, and the errors that they share.

import { MAX_DEPTH, MAX_VALUES } from "../../document.js";
import { type DataPath, toPointer } from "../../problems.js";
import { type Explanation, type Finding, LIMIT, ReadError } from "../findings.js";
import type { Source, Span } from "../source.js";

export interface Parsed {
  /** With the keys as they are written. */
  data: unknown;
  /** Whether `data` is a list of records, to each of which the schema applies. */
  hasRecords: boolean;
  positions: Positions;
  /** The mistakes that did not stop the reading. */
  findings: Finding[];
}

interface Entry {
  key?: Span | undefined;
  value: Span;
}

/** Where each key and value is written. It also keeps a reader within the limits. */
export class Positions {
  readonly #entries = new Map<string, Entry>();
  #valueCount = 0;

  get(path: DataPath): Entry | undefined {
    return this.#entries.get(toPointer(path));
  }

  set(path: DataPath, entry: Entry): void {
    if (path.length > MAX_DEPTH) throw tooDeep(entry.value);
    if (!this.get(path)) this.countValues(1, entry.value);
    this.#entries.set(toPointer(path), entry);
  }

  get valueCount(): number {
    return this.#valueCount;
  }

  countValues(count: number, span: Span): void {
    this.#valueCount += count;
    if (this.#valueCount <= MAX_VALUES) return;
    const problem = "the file has over 100,000 values, with any aliases expanded";
    throw new ReadError({ span, problem, help: "move some of it into other files" }, LIMIT);
  }

  /** A value that comes through an alias has no position of its own, and gets that of the alias. */
  span(path: DataPath, { marksKey = false } = {}): Span | undefined {
    for (let length = path.length; length > 0; length--) {
      const entry = this.get(path.slice(0, length));
      if (!entry) continue;
      const wantsKey = (marksKey && length === path.length) || entry.value.start === entry.value.end;
      return (wantsKey && entry.key) || entry.value;
    }
    return undefined;
  }
}

/** A map in which `__proto__` is a key like any other. */
export function emptyMap(): Record<string, unknown> {
  return Object.create(null);
}

export function tooDeep(span: Span): ReadError {
  const problem = `nesting goes deeper than ${MAX_DEPTH} levels`;
  return new ReadError({ span, problem, help: "flatten the structure" }, LIMIT);
}

export function repeatedKey(source: Source, first: Span, second: Span): Explanation {
  const problem = `this key is set twice: first on line ${source.lineNumber(first.start)}`;
  return { span: second, problem, help: "keep one of the two" };
}

export function mergeConflict(source: Source, within?: Span): Explanation | undefined {
  const span = source.find(/^(?:<{7}|>{7})(?: .*)?$/m, within);
  const help = "keep one side, and delete the <<<<<<<, ======= and >>>>>>> lines";
  return span && { span, problem: "a merge conflict is not resolved", help };
}

/** For what came from a chat, a word processor or a web page, if a parser has stopped at it. */
export function pastedText(source: Source, stop: number): Explanation | undefined {
  const span = source.restOfLine(stop);
  const text = source.text.slice(stop, stop + 3);
  if (text === "```")
    return { span, problem: "a Markdown fence is not part of the data", help: "delete both ``` lines" };
  if (/^[“”‘’„«]/.test(text)) {
    return { span, problem: "typographic quotes are not taken for quotes", help: 'type straight ones: "..."' };
  }
  if (!/^(?! )[\p{Zs}\p{Cf}]/u.test(text)) return undefined;
  const problem = "a no-break space or an invisible character is not allowed here";
  return { span: { start: stop, end: stop + 1 }, problem, help: "delete it, or type an ordinary space" };
}

export function neverClosed(source: Source, opening: number): Explanation {
  const opener = source.text.charAt(opening);
  const closer = { "[": "]", "{": "}" }[opener];
  const problem = `this ${closer ? opener : "quote"} is never closed`;
  return { span: source.restOfLine(opening), problem, help: `add ${closer ?? opener} at the end of the value` };
}

/** The last character before an offset that is not white space. */
export function previousCharacter(source: Source, offset: number): Span {
  const end = source.text.slice(0, offset).trimEnd().length;
  return { start: Math.max(end - 1, 0), end };
}

/** Whether a text takes more bytes than this in UTF-8. */
export function isLargerThan(limit: number, text: string): boolean {
  const count = (pattern: RegExp) => text.length - text.replace(pattern, "").length;
  // Each half of a surrogate pair stands for two bytes.
  return text.length + count(/[^\0-\x7F]+/g) + count(/[\u0800-\uD7FF\uE000-\uFFFF]+/g) > limit;
}
