// One wording for each schema keyword: what is wrong, then what to do.

import type { JsonSchema } from "./definitions.js";
import type { Document } from "./document.js";
import type { DataPath, Problem } from "./problems.js";
import type { SchemaError } from "./schema-errors.js";
import type { Shape } from "./shape.js";
import { isTypo } from "./typos.js";
import { formatValue, isDate, joinWords, shorten } from "./values.js";

/** A schema error, with the caller's value and all that the schema says about its place. */
interface Context extends SchemaError {
  document: Document;
  value: unknown;
  shape: Shape;
}

interface Wording {
  /** Follows the name of the value. */
  predicate: string;
  /** What to do. */
  help?: string;
  /** Whole sentences from the schema. */
  note?: string | undefined;
}

const TYPE_NAMES: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "a map",
  null: "null",
};
const BOUND_NAMES = { minimum: "at least", exclusiveMinimum: "over", maximum: "at most", exclusiveMaximum: "under" };

const WORDINGS: Record<string, (context: Context) => Wording> = {
  required: missingKey,
  type: wrongType,
  enum: notAChoice,
  const: ({ value, schema }) => ({ predicate: `must be ${formatValue(schema.const)}, not ${formatValue(value)}` }),
  pattern: wrongPattern,
  not: forbidden,
  anyOf: noAlternative,
  minLength: (context) => tooSmall(context, "character"),
  minItems: (context) => tooSmall(context, "item"),
  maxLength: (context) => tooLarge(context, "character"),
  maxItems: (context) => tooLarge(context, "item"),
  ...Object.fromEntries(Object.keys(BOUND_NAMES).map((keyword) => [keyword, outOfRange])),
};

export function describeErrors(errors: SchemaError[], document: Document, rootShape: Shape): Problem[] {
  return errors.map((error) => {
    const { path, keyword, params, condition } = error;
    const context = { ...error, document, value: document.written(path), shape: shapeAt(path, document, rootShape) };
    if (error.key !== undefined) return forbiddenKey(error.key, context);
    if (keyword === "uniqueItems") return repeatedItem(context);
    const missing = keyword === "required" ? String(params.missingProperty) : undefined;
    const misspelt = missing === undefined ? undefined : misspeltKey(missing, context);
    if (misspelt) return misspelt;
    const { predicate, help, note } = (WORDINGS[keyword] ?? otherKeyword)(context);
    const reasons = condition ? describeCondition(condition.schema, condition.path, document) : [];
    const when = reasons.length > 0 ? ` when ${joinWords(reasons, "and")}` : "";
    const advice = (help ? `; ${help}` : "") + (note ? `. ${note}` : "");
    const message = `${document.name(path)} ${predicate}${when}${advice}`;
    return { path, subject: missing === undefined ? path : [...path, missing], message };
  });
}

export function describeCollisions(document: Document): Problem[] {
  return document.collisions.map(({ path, writtenKey }) => {
    const message = `${document.name(path)} is the same key as ${shorten(writtenKey)}; keep one, in snake_case`;
    return { path, subject: path, message };
  });
}

/** For a value that the schema allows, and that JSON cannot hold. */
export function notJsonMessage(document: Document, path: DataPath): string {
  const value = document.written(path);
  const help = ["number", "bigint"].includes(typeof value) ? "put it in quotes" : "use a JSON value";
  return `${document.name(path)} is ${formatValue(value)}, which JSON cannot hold; ${help}`;
}

function shapeAt(path: DataPath, document: Document, rootShape: Shape): Shape {
  let shape = rootShape;
  for (const [depth, segment] of path.entries()) {
    shape = Array.isArray(document.written(path.slice(0, depth))) ? shape.item : shape.child(segment);
  }
  return shape;
}

/** The tests that an `if` makes on single values, such as `mode is "corpus"`. */
function describeCondition(schema: JsonSchema, path: DataPath, document: Document): string[] {
  const test = schema.not ?? schema;
  const choices = "const" in test ? [test.const] : test.enum;
  if (choices) {
    const values = schema.not
      ? `not ${joinWords(choices.map(formatValue), "or")}`
      : formatValue(document.written(path));
    return [`${document.name(path)} is ${values}`];
  }
  const properties = Object.entries(schema.properties ?? {});
  return properties.flatMap(([key, child]) => describeCondition(child, [...path, key], document));
}

/** The first paragraph of the schema's description. */
function description({ schema, shape }: Context): string | undefined {
  return firstParagraph(schema.description ?? shape.values("description")[0]);
}

function firstParagraph(text: string | undefined): string | undefined {
  return text?.split("\n")[0];
}

function listChoices(choices: unknown[]): string {
  return joinWords(choices.map(formatValue), "or");
}

/** The problem of a required key that is there under a slightly different name. */
function misspeltKey(wanted: string, { document, path, shape }: Context): Problem | undefined {
  const key = document.keys(path).find((present) => !shape.knows(present) && isTypo(present, wanted));
  if (key === undefined) return undefined;
  const message = `${document.name([...path, key])} is not a known key; rename it to ${document.spelling(path, wanted)}`;
  return { path: [...path, key], subject: [...path, wanted], message };
}

function forbiddenKey(key: string, { document, path, keyword, schema }: Context): Problem {
  const keyPath = [...path, key];
  const advice = keyword === "additionalProperties" ? "; remove it" : `. ${firstParagraph(schema.description)}`;
  return { path: keyPath, subject: keyPath, message: `${document.name(keyPath)} is not allowed as a key${advice}` };
}

function repeatedItem({ document, path, params }: Context): Problem {
  const itemPath = [...path, String(Math.max(Number(params.i), Number(params.j)))];
  const message = `${document.name(path)} has ${formatValue(document.written(itemPath))} twice; remove one`;
  return { path: itemPath, subject: itemPath, message };
}

/** The alternatives for a map differ in the keys that they require. */
function noAlternative(context: Context): Wording {
  const keys = (context.schema.anyOf ?? []).flatMap((branch) => (branch.required as string[] | undefined) ?? []);
  if (keys.length === 0) return otherKeyword(context);
  return { predicate: `needs ${joinWords(keys, "or")}`, help: "add one of them" };
}

function missingKey({ document, path, params, shape }: Context): Wording {
  const key = String(params.missingProperty);
  const wanted = shape.child(key);
  const choices = [...wanted.values("enum").flat(), ...wanted.values("const")];
  const purpose = firstParagraph(wanted.values("description")[0]);
  const predicate = `needs ${document.spelling(path, key)}`;
  if (choices.length > 0) return { predicate, help: `add it, set to ${listChoices(choices)}` };
  return { predicate, help: "add it", note: purpose };
}

function wrongType(context: Context): Wording {
  const { value, params } = context;
  const types = [params.type].flat() as string[];
  const names = types.filter((type) => type !== "null" || types.length === 1).map((type) => TYPE_NAMES[type] ?? type);
  const wanted = joinWords(names, "or");
  const wantsNumber = types.includes("number") || types.includes("integer");
  if (value === null || value === undefined) return { predicate: "has no value", help: `give it ${wanted}` };
  if (wantsNumber && (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))) {
    return outOfRange(context);
  }
  const predicate = `must be ${wanted}, not ${formatValue(value)}`;
  if (types.includes("string") && (typeof value !== "object" || isDate(value))) {
    return { predicate, help: "put it in quotes" };
  }
  if (typeof value === "string" && wantsNumber) return { predicate, help: "write it in digits, without quotes" };
  if (typeof value === "string" && types.includes("boolean")) return { predicate, help: "write one, without quotes" };
  if (types.includes("array")) return { predicate, help: 'write a list in brackets, as in ["one", "two"]' };
  return { predicate, note: description(context) };
}

function notAChoice({ value, schema }: Context): Wording {
  const predicate = value === null ? "has no value" : `cannot be ${formatValue(value)}`;
  return { predicate, help: `write ${listChoices(schema.enum ?? [])}` };
}

function wrongPattern(context: Context): Wording {
  const text = String(context.value);
  if (text.trim() === "") return { predicate: "is blank", help: "fill it in" };
  if (text.endsWith("\n")) return lineBreak();
  return { predicate: `cannot be ${formatValue(text)}`, note: description(context) ?? `It ${context.message}.` };
}

function lineBreak(): Wording {
  return { predicate: "has a line break", help: "write it on the line of its key, with no | or >" };
}

function forbidden(context: Context): Wording {
  if (context.schema.not?.pattern === "\n") return lineBreak();
  const predicate = `cannot be ${formatValue(context.value)}`;
  return context.condition ? { predicate, help: "change one of them" } : { predicate, note: description(context) };
}

function outOfRange({ value, shape }: Context): Wording {
  const bounds = Object.entries(BOUND_NAMES).flatMap(([keyword, name]) =>
    shape.values(keyword).map((limit) => `${name} ${limit}`),
  );
  const help = bounds.length > 0 ? `write a number that is ${joinWords(bounds, "and")}` : "write an ordinary number";
  return { predicate: `cannot be ${formatValue(value)}`, help };
}

function sizeOf(value: unknown): number {
  return [...(value as string | unknown[])].length;
}

function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function tooSmall({ value, params }: Context, noun: string): Wording {
  const size = sizeOf(value);
  const limit = Number(params.limit);
  if (limit === 1)
    return { predicate: "is empty", help: Array.isArray(value) ? "add at least one item" : "fill it in" };
  return {
    predicate: `has ${formatCount(size, noun)} and needs at least ${limit}`,
    help: `add ${limit - size} or more`,
  };
}

function tooLarge({ value, params }: Context, noun: string): Wording {
  const size = sizeOf(value);
  const limit = Number(params.limit);
  return {
    predicate: `has ${formatCount(size, noun)} and the most is ${limit}`,
    help: `take out ${size - limit} or more`,
  };
}

function otherKeyword(context: Context): Wording {
  return { predicate: context.message, note: description(context) };
}
