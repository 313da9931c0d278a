// Reads TOML 1.1.

import type { DataPath } from "../../problems.js";
import { LIMIT, ReadError } from "../findings.js";
import type { Source, Span } from "../source.js";
import { parseTOML, type Toml, TomlError } from "./libraries.js";
import { emptyMap, mergeConflict, type Parsed, Positions } from "./parsed.js";
import { explainToml, longestText } from "./toml-errors.js";

type Table = Record<string, unknown>;

const YEAR_ZERO_OR_LEAP_SECOND = /^0000-|\d\d:\d\d:60/;
const LONG_TEXT = 50_000;

export function readToml(source: Source): Parsed {
  rejectLoneCarriageReturn(source);
  const builder = new Builder(source);
  for (const node of parse(source).body[0].body) {
    if (node.type === "TOMLTable") builder.addTable(node);
    else builder.addPair(node, builder.root, []);
  }
  return { data: builder.root, hasRecords: false, positions: builder.positions, findings: [] };
}

function parse(source: Source): Toml.TOMLProgram {
  try {
    return parseTOML(source.text, { tomlVersion: "1.1" });
  } catch (error) {
    if (error instanceof RangeError) rejectLongText(source);
    if (!(error instanceof TomlError)) throw error;
    throw new ReadError(mergeConflict(source) ?? explainToml(source, error));
  }
}

/** The parser passes a text's characters as the arguments of one call, and a long one fills the stack. */
function rejectLongText(source: Source): void {
  const span = longestText(source);
  if (span.end - span.start < LONG_TEXT) return;
  const problem = "this text is too long for the TOML parser of this package";
  throw new ReadError({ span, problem, help: "shorten it, or check the file with the advisorlint program" }, LIMIT);
}

/** TOML parsers reject one. `Source.text` has made a line end of it. */
function rejectLoneCarriageReturn(source: Source): void {
  const index = source.raw.search(/\r(?!\n)/);
  if (index < 0) return;
  const offset = source.raw.slice(0, index).replace(/^\uFEFF|\r/g, "").length;
  throw new ReadError({
    span: { start: offset, end: offset },
    problem: "TOML does not allow a carriage return that is not followed by a line feed",
    help: "save the file with LF or CRLF line ends",
  });
}

/** The parser has rejected keys that are set twice. */
class Builder {
  readonly root = emptyMap();
  readonly positions = new Positions();

  constructor(private readonly source: Source) {}

  addTable(node: Toml.TOMLTable): void {
    const { parent, name, path, key } = this.#follow(node.key, this.root, []);
    const closing = node.kind === "array" ? "]]" : "]";
    const header = { start: node.range[0], end: this.source.text.indexOf(closing, key.end) + closing.length };
    if (node.kind === "standard" || !parent[name]) this.positions.set(path, { key, value: header });
    parent[name] ??= node.kind === "array" ? [] : emptyMap();
    const value = parent[name];
    if (Array.isArray(value)) {
      this.positions.set([...path, String(value.length)], { value: header });
      value.push(emptyMap());
    }
    const [table, tablePath] = lastTable(value, path);
    for (const pair of node.body) this.addPair(pair, table, tablePath);
  }

  addPair(node: Toml.TOMLKeyValue, table: Table, tablePath: DataPath): void {
    const { parent, name, path, key } = this.#follow(node.key, table, tablePath);
    parent[name] = this.#value(node.value, path, key);
  }

  /** Follows a dotted key up to its last part, and makes the tables on the way. */
  #follow({ keys }: Toml.TOMLKey, table: Table, tablePath: DataPath) {
    let parent = table;
    let path = tablePath;
    let name = "";
    let key: Span = { start: 0, end: 0 };
    for (const [index, part] of keys.entries()) {
      if (index > 0) {
        if (!parent[name]) this.positions.set(path, { key, value: key });
        parent[name] ??= emptyMap();
        [parent, path] = lastTable(parent[name], path);
      }
      name = part.type === "TOMLBare" ? part.name : part.value;
      path = [...path, name];
      key = spanOf(part);
    }
    return { parent, name, path, key };
  }

  #value(node: Toml.TOMLContentNode, path: DataPath, key?: Span): unknown {
    this.positions.set(path, { key, value: spanOf(node) });
    if (node.type === "TOMLArray") {
      return node.elements.map((item, index) => this.#value(item, [...path, String(index)]));
    }
    if (node.type === "TOMLInlineTable") {
      const table = emptyMap();
      for (const pair of node.body) this.addPair(pair, table, path);
      return table;
    }
    if ("datetime" in node) return this.#date(node);
    return node.kind === "integer" ? node.bigint : node.value;
  }

  #date(node: Toml.TOMLDateTimeValue): Date {
    if (!YEAR_ZERO_OR_LEAP_SECOND.test(node.datetime)) return new WrittenDate(node.datetime);
    const problem = "many TOML parsers reject the year 0 and the second 60";
    throw new ReadError({ span: spanOf(node), problem, help: "correct it, or put it in quotes" });
  }
}

/** A list of tables stands for its last one. */
function lastTable(value: unknown, path: DataPath): [Table, DataPath] {
  return Array.isArray(value) ? [value.at(-1), [...path, String(value.length - 1)]] : [value as Table, path];
}

function spanOf({ range: [start, end] }: Toml.TOMLNode): Span {
  return { start, end };
}

/** A date or a time whose text keeps to the parts that the author wrote. Nothing else of it is used. */
class WrittenDate extends Date {
  constructor(private readonly written: string) {
    super(0);
  }

  override toISOString(): string {
    const withSeparator = this.written.toUpperCase().replace(" ", "T");
    return withSeparator.replace(/(?<=^|T)\d\d:\d\d(?!:)/, "$&:00");
  }
}
