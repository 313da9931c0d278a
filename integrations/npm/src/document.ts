// The caller's data as the schemas see it: a copy with converted keys that can be traced to what the author wrote.

import type { FormatInfo } from "./definitions.js";
import type { DataPath } from "./problems.js";
import { isMap, shorten } from "./values.js";

// The limits of advisorlint. YAML aliases can make data that contains itself, or that is vast when written out.
const MAX_DEPTH = 64;
const MAX_VALUES = 100_000;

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
  #valueCount = 0;
  readonly #writtenKeys = new Map<object, Map<string, string>>();

  constructor(
    private readonly input: unknown,
    readonly format: FormatInfo,
  ) {
    this.data = this.#copy(input, []);
  }

  /** The caller's own value at a path. */
  written(path: DataPath): unknown {
    return this.#trace(path).value;
  }

  /** The converted keys of the map at a path. */
  keys(path: DataPath): string[] {
    return Object.keys(path.reduce(childOf, this.data) ?? {});
  }

  /** A path in the author's words, such as `skills.domains[2].level`. */
  name(path: DataPath): string {
    return this.#trace(path).name.replace(/^\./, "") || "the data";
  }

  /** How authors write a key of the map at `parent`. */
  spelling(parent: DataPath, key: string): string {
    return this.#convertsKeys(parent) ? key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`) : key;
  }

  #convertsKeys([topLevelKey]: DataPath): boolean {
    return this.format.convertKeys && (topLevelKey === undefined || !this.format.freeForm.includes(topLevelKey));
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
      const key = this.#convertsKeys(path) ? toCamelCase(writtenKey) : writtenKey;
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

  #trace(path: DataPath): { name: string; value: unknown } {
    let name = "";
    let value = this.input;
    let copy = this.data;
    for (const [depth, key] of path.entries()) {
      const writtenKey = this.#writtenKeys.get(copy as object)?.get(key) ?? this.spelling(path.slice(0, depth), key);
      name += Array.isArray(value) ? `[${key}]` : `.${shorten(writtenKey)}`;
      value = childOf(value, writtenKey);
      copy = childOf(copy, key);
    }
    return { name, value };
  }
}

function toCamelCase(key: string): string {
  return key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

function childOf(parent: unknown, key: string): unknown {
  return (parent as Record<string, unknown> | null | undefined)?.[key];
}

function toJsonScalar(value: unknown): unknown {
  if (typeof value === "bigint" && Number.isSafeInteger(Number(value))) return Number(value);
  const isJson = value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);
  return isJson ? value : NOT_JSON;
}
