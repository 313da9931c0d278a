// What a schema says about one place in the data.

import type { JsonSchema } from "./definitions.js";
import type { DataPath } from "./problems.js";
import { childOf } from "./values.js";

type Definitions = Record<string, JsonSchema>;

const ROOT_SHAPES = new WeakMap<JsonSchema, Shape>();

/** The subschemas that may apply to one value, taken together. */
export class Shape {
  /** Those that the schema lists. */
  readonly keys: readonly string[];
  readonly #parts: JsonSchema[];
  readonly #definitions: Definitions;
  readonly #children = new Map<string, Shape>();
  #item: Shape | undefined;

  static of(schema: JsonSchema): Shape {
    const shape = ROOT_SHAPES.get(schema) ?? new Shape([schema], schema.definitions ?? {});
    ROOT_SHAPES.set(schema, shape);
    return shape;
  }

  /** `definitions` are those at the top of the format's schema. */
  private constructor(schemas: JsonSchema[], definitions: Definitions) {
    this.#parts = schemas.flatMap((schema) => withBranches(schema, definitions));
    this.#definitions = definitions;
    this.keys = [...new Set(this.values("properties").flatMap(Object.keys))];
  }

  /** The values of a keyword, the outermost first. */
  values<Keyword extends string>(keyword: Keyword): Exclude<JsonSchema[Keyword], undefined>[] {
    const values = this.#parts.map((part) => part[keyword]);
    return values.filter((value): value is Exclude<JsonSchema[Keyword], undefined> => value !== undefined);
  }

  /** Whether a map here holds only the keys that the schema knows. */
  get listsEveryKey(): boolean {
    return this.keys.length > 0 && this.values("additionalProperties").length === 0;
  }

  knows(key: string): boolean {
    return this.keys.includes(key) || this.#parts.some((part) => schemasForKey(part, key).length > 0);
  }

  /** The shape of a list's items. */
  get item(): Shape {
    this.#item ??= new Shape(this.values("items"), this.#definitions);
    return this.#item;
  }

  /** The shape of a key's value. */
  child(key: string): Shape {
    const known = this.#children.get(key);
    if (known) return known;
    const schemas = this.#parts.flatMap((part) => schemasForValue(part, key));
    const child = new Shape(schemas, this.#definitions);
    // Files choose the other keys, so a cache of those would grow without limit.
    if (this.keys.includes(key)) this.#children.set(key, child);
    return child;
  }

  /** The shape at a path. `data` tells the indexes of lists from keys. */
  at(path: DataPath, data: unknown): Shape {
    let shape: Shape = this;
    let value = data;
    for (const segment of path) {
      shape = Array.isArray(value) ? shape.item : shape.child(segment);
      value = childOf(value, segment);
    }
    return shape;
  }
}

function withBranches(schema: JsonSchema, definitions: Definitions): JsonSchema[] {
  const { $ref, allOf = [], anyOf = [], oneOf = [] } = schema;
  const target = $ref === undefined ? undefined : definitions[$ref.slice($ref.lastIndexOf("/") + 1)];
  const branches = [target, ...allOf, ...anyOf, ...oneOf, schema.then, schema.else];
  return [schema, ...branches.flatMap((branch) => (branch ? withBranches(branch, definitions) : []))];
}

function schemasForKey({ properties = {}, patternProperties = {} }: JsonSchema, key: string): JsonSchema[] {
  const listed = Object.hasOwn(properties, key) ? properties[key] : undefined;
  const matching = Object.entries(patternProperties).filter(([pattern]) => new RegExp(pattern, "u").test(key));
  return [...(listed ? [listed] : []), ...matching.map(([, schema]) => schema)];
}

function schemasForValue(schema: JsonSchema, key: string): JsonSchema[] {
  const named = schemasForKey(schema, key);
  return named.length === 0 && typeof schema.additionalProperties === "object" ? [schema.additionalProperties] : named;
}
