// From ajv's flat list of errors, in which every branch of an `anyOf` complains, to the errors that are meant.

import type { JsonSchema } from "./definitions.js";
import type { ExtraValues } from "./extra-values.js";
import { type DataPath, fromPointer, isWithin, toPointer } from "./problems.js";
import { childOf } from "./values.js";

/** An error as ajv gives it with the `verbose` option. */
interface AjvError {
  instancePath: string;
  schemaPath: string;
  keyword: string;
  params: Record<string, unknown>;
  message: string;
  parentSchema: JsonSchema;
  propertyName?: string;
}

export type Validator = ((data: unknown) => boolean) & { errors?: AjvError[] | null };

/** A value that fails one keyword. */
export interface SchemaError extends Pick<AjvError, "keyword" | "params" | "message" | "schemaPath"> {
  path: DataPath;
  /** The key of that map which is at fault, if it is not the map as a whole. */
  key: string | undefined;
  /** The object that holds the keyword. */
  schema: JsonSchema;
  /** The `if` that made the keyword apply, and the value that it was tested on. */
  condition?: { schema: JsonSchema; path: DataPath };
}

// When a value fails several keywords, the first of these says the most.
const MOST_TELLING = ["required", "enum", "const", "type", "pattern"];

/** The errors in `data`, the most telling first among those of one value. */
export function schemaErrors(validate: Validator, data: unknown, extraValues: ExtraValues): SchemaError[] {
  if (validate(data)) return [];
  const errors: SchemaError[] = [];
  for (const { instancePath, parentSchema, propertyName, ...details } of validate.errors ?? []) {
    if (details.keyword === "propertyNames") continue; // The error before it says what is wrong with the key.
    const key = propertyName ?? (details.params.additionalProperty as string | undefined);
    const error = { ...details, path: fromPointer(instancePath), key, schema: parentSchema };
    const causes = error.keyword === "enum" ? withExtraValues(error, data, extraValues) : resolve(error, errors);
    for (const cause of causes) errors.push(cause);
  }
  return errors.sort((first, second) => rank(first) - rank(second));
}

/** The validators are compiled ahead of time, so their errors are corrected instead. */
function withExtraValues(error: SchemaError, data: unknown, extraValues: ExtraValues): SchemaError[] {
  const keys: string[] = [];
  let value = data;
  for (const segment of error.path) {
    if (!Array.isArray(value)) keys.push(segment);
    value = childOf(value, segment);
  }
  const extra = extraValues.get(toPointer(keys)) ?? [];
  if (extra.includes(value)) return [];
  const choices = new Set([...(error.schema.enum ?? []), ...extra]);
  return [{ ...error, schema: { ...error.schema, enum: [...choices] } }];
}

function rank({ keyword }: SchemaError): number {
  return MOST_TELLING.includes(keyword) ? MOST_TELLING.indexOf(keyword) : MOST_TELLING.length;
}

/** The errors that stand for `error`. ajv lists those of its branches just before it, and they leave `earlier`. */
function resolve(error: SchemaError, earlier: SchemaError[]): SchemaError[] {
  if (error.keyword === "anyOf" || error.keyword === "oneOf") {
    return likeliestBranch(error, takeLast(earlier, error.schemaPath, error.path));
  }
  if (error.keyword !== "if") return [error];
  if (error.params.failingKeyword === "else") return [];
  const condition = { schema: error.schema.if ?? {}, path: error.path };
  const causes = takeLast(earlier, error.schemaPath.replace(/if$/, "then"), error.path);
  return causes.map((cause) => ({ condition, ...cause }));
}

/** Removes and returns the errors at the end of the list that lie within a part of the schema and of the data. */
function takeLast(errors: SchemaError[], schemaPath: string, path: DataPath): SchemaError[] {
  const isCause = (error: SchemaError) => error.schemaPath.startsWith(`${schemaPath}/`) && isWithin(error.path, path);
  return errors.splice(errors.findLastIndex((error) => !isCause(error)) + 1);
}

/** Of some alternatives, an author meant the one that has the value's type and differs from it least. */
function likeliestBranch(error: SchemaError, causes: SchemaError[]): SchemaError[] {
  if (error.params.passingSchemas) return [error]; // More than one branch of a `oneOf` fits.
  const branches = (error.schema[error.keyword] as JsonSchema[]).map((_, index) =>
    causes.filter((cause) => cause.schemaPath.startsWith(`${error.schemaPath}/${index}/`)),
  );
  if (branches.some((branch) => branch.length === 0)) return []; // An extra value has made it fit.
  const isWrongType = (cause: SchemaError) => cause.keyword === "type" && cause.path.length === error.path.length;
  const fitting = branches.filter((branch) => !branch.some(isWrongType));
  const [best, secondBest] = fitting.sort((first, second) => first.length - second.length);
  if (best) return secondBest?.length === best.length ? [error] : best;
  const types = causes.filter(isWrongType).flatMap((cause) => cause.params.type);
  return [{ ...error, keyword: "type", params: { type: [...new Set(types)] } }];
}
