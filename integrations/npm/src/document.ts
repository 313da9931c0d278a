// The caller's data as the schemas see it: a copy with converted keys that can be traced to what the author wrote.

import type { Definition, FormatInfo } from "./definitions.js";
import type { DataPath } from "./problems.js";
import { childOf, formatValue, isDate, isMap, mapsIn, shorten } from "./values.js";

// The limits of advisorlint. YAML aliases can make data that contains itself, or that is vast when written out.
export const MAX_DEPTH = 64;
export const MAX_VALUES = 100_000;

const HIDDEN = "<hidden>";
const USUAL_KEY = /^[a-z_][A-Za-z_-]*$/;

/** Stands in for a value that JSON lacks. It has no JSON type, whereas a validator takes a date for an object. */
export const NOT_JSON = Symbol("not JSON");

export class LimitError extends Error {}

export interface Collision {
  path: DataPath;
  writtenKey: string;
}

export class Document {
  /** The copy. */
  readonly data: unknown;
  /** Keys that become the same key as an earlier one. The copy has the earlier one's value. */
  readonly collisions: Collision[] = [];
  readonly format: FormatInfo;
  #valueCount = 0;
  readonly #writtenKeys = new Map<object, Map<string, string>>();

  /** `rootName` is what messages call the whole of `input`. */
  constructor(
    private readonly input: unknown,
    private readonly definition: Definition,
    private readonly rootName = "the data",
  ) {
    this.format = definition.info;
    this.data = this.#copy(input, []);
  }

  /** The caller's own value at a path. */
  written(path: DataPath): unknown {
    return this.#trace(path).value;
  }

  /** A path with the author's keys. Keys that are not there are spelt as they should be. */
  writtenPath(path: DataPath): DataPath {
    return this.#trace(path).writtenPath;
  }

  writtenKey(path: DataPath): string {
    return this.writtenPath(path).at(-1) ?? "";
  }

  /** The converted keys of the map at a path. */
  keys(path: DataPath): string[] {
    const map = path.reduce(childOf, this.data);
    return isMap(map) ? Object.keys(map) : [];
  }

  /** One of the caller's values, for a message. */
  show(value: unknown): string {
    const isNamedByItsKind = isMap(value) || Array.isArray(value) || isDate(value);
    return this.definition.isPrivate && !isNamedByItsKind ? HIDDEN : formatValue(value);
  }

  /** The path up to any key that messages hide. */
  publicPath(path: DataPath): DataPath {
    const hidden = path.findIndex((_, depth) => this.name(path.slice(0, depth + 1)).endsWith(HIDDEN));
    return this.definition.isPrivate && hidden >= 0 ? path.slice(0, hidden) : path;
  }

  /** A path in the author's words, such as `skills.domains[2].level`. */
  name(path: DataPath): string {
    return this.#trace(path).name.replace(/^\./, "") || this.rootName;
  }

  /** How authors write a key of the map at `parent`. */
  spelling(parent: DataPath, key: string): string {
    return convertsKeys(parent, this.format) ? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : key;
  }

  #copy(value: unknown, path: DataPath): unknown {
    if (this.#valueCount++ > MAX_VALUES) {
      throw new LimitError("the data has over 100,000 values; move some of it into other files");
    }
    if (!Array.isArray(value) && !isMap(value)) return toJsonScalar(value);
    if (path.length >= MAX_DEPTH) {
      throw new LimitError(`the data contains itself, or nests deeper than ${MAX_DEPTH} levels; flatten it`);
    }
    if (isMap(value)) return this.#copyMap(value, path);
    return Array.from(value, (item, index) => this.#copy(item, [...path, String(index)]));
  }

  #copyMap(map: Record<string, unknown>, path: DataPath): Record<string, unknown> {
    const writtenKeys = new Map<string, string>();
    const entries: [string, unknown][] = [];
    for (const [writtenKey, child] of Object.entries(map)) {
      if (child === undefined) continue;
      const key = convertsKeys(path, this.format) ? toCamelCase(writtenKey) : writtenKey;
      if (writtenKeys.has(key)) {
        this.collisions.push({ path: [...path, key], writtenKey });
      } else {
        writtenKeys.set(key, writtenKey);
        entries.push([key, this.#copy(child, [...path, key])]);
      }
    }
    // Unlike assignment, this makes `__proto__` a key like any other.
    const copy = Object.fromEntries(entries);
    this.#writtenKeys.set(copy, writtenKeys);
    return copy;
  }

  #trace(path: DataPath): { name: string; value: unknown; writtenPath: DataPath } {
    const writtenPath: string[] = [];
    let name = "";
    let value = this.input;
    let copy = this.data;
    for (const [depth, key] of path.entries()) {
      const writtenKey = this.#writtenKeys.get(copy as object)?.get(key) ?? this.spelling(path.slice(0, depth), key);
      const child = childOf(value, writtenKey);
      name += Array.isArray(value) ? `[${key}]` : `.${this.#showKey(writtenKey, child)}`;
      writtenPath.push(writtenKey);
      value = child;
      copy = childOf(copy, key);
    }
    return { name, value, writtenPath };
  }

  /** A key may really be part of a value, as in `{place: Oslo, Norway}`. */
  #showKey(key: string, value: unknown): string {
    if (!this.definition.isPrivate) return shorten(key);
    const mayBeText = !USUAL_KEY.test(key) || (value === null && !this.#isListed(key));
    return mayBeText ? HIDDEN : shorten(key);
  }

  #isListed(key: string): boolean {
    const listings = mapsIn(this.definition.schema).filter(([path]) => path.at(-1) === "properties");
    return listings.some(([, properties]) => Object.hasOwn(properties, toCamelCase(key)));
  }
}

/** Whether the keys of the map at `parent` are converted. */
function convertsKeys([topLevelKey]: DataPath, format: FormatInfo): boolean {
  return format.convertKeys && (topLevelKey === undefined || !format.freeForm.includes(topLevelKey));
}

/** Keys as an author writes them, as the schema has them. */
export function convertedPath(written: DataPath, format: FormatInfo): DataPath {
  return written.map((key, depth) => (convertsKeys(written.slice(0, depth), format) ? toCamelCase(key) : key));
}

function toCamelCase(key: string): string {
  return key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

function toJsonScalar(value: unknown): unknown {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  const isJson = value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  return isJson ? value : NOT_JSON;
}
