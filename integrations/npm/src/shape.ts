// What a schema says about one place in the data.

import type { JsonSchema } from "./definitions.js";

/** The subschemas that may apply to one value, taken together. */
export class Shape {
  readonly #parts: JsonSchema[];

  constructor(schemas: JsonSchema[]) {
    this.#parts = schemas.flatMap(withBranches);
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
    return new Shape(this.values("items"));
  }

  /** The shape of a key's value. */
  child(key: string): Shape {
    return new Shape(this.#parts.flatMap((part) => schemasForValue(part, key)));
  }
}

function withBranches(schema: JsonSchema): JsonSchema[] {
  const { allOf = [], anyOf = [], oneOf = [] } = schema;
  const branches = [...allOf, ...anyOf, ...oneOf, schema.then, schema.else].filter((branch) => branch !== undefined);
  return [schema, ...branches.flatMap(withBranches)];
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
