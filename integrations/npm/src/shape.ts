// What a schema says about one place in the data.

import type { JsonSchema } from "./definitions.js";

type Definitions = Record<string, JsonSchema>;

/** The subschemas that may apply to one value, taken together. */
export class Shape {
  readonly #parts: JsonSchema[];
  readonly #definitions: Definitions;

  /** `definitions` are those at the top of the format's schema. */
  constructor(schemas: JsonSchema[], definitions: Definitions) {
    this.#parts = schemas.flatMap((schema) => withBranches(schema, definitions));
    this.#definitions = definitions;
  }

  /** The values of a keyword, the outermost first. */
  values<Keyword extends string>(keyword: Keyword): Exclude<JsonSchema[Keyword], undefined>[] {
    const values = this.#parts.map((part) => part[keyword]);
    return values.filter((value): value is Exclude<JsonSchema[Keyword], undefined> => value !== undefined);
  }

  get keys(): string[] {
    return [...new Set(this.values("properties").flatMap(Object.keys))];
  }

  /** Whether a map here holds only the keys that the schema knows. */
  get listsEveryKey(): boolean {
    return this.keys.length > 0 && this.values("additionalProperties").length === 0;
  }

  knows(key: string): boolean {
    return this.#parts.some((part) => schemasForKey(part, key).length > 0);
  }

  /** The shape of a list's items. */
  get item(): Shape {
    return new Shape(this.values("items"), this.#definitions);
  }

  /** The shape of a key's value. */
  child(key: string): Shape {
    const schemas = this.#parts.flatMap((part) => schemasForValue(part, key));
    return new Shape(schemas, this.#definitions);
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
