// One wording for each schema keyword: what is wrong, then what to do.

import type { JsonSchema } from "./definitions.js";
import type { Document } from "./document.js";
import { MissingKeys } from "./missing-keys.js";
import type { DataPath, Problem } from "./problems.js";
import type { SchemaError } from "./schema-errors.js";
import type { Shape } from "./shape.js";
import { nearest } from "./similarity.js";
import { formatValue, isDate, isMap, joinWords, shorten } from "./values.js";

/** A schema error, with the caller's value and all that the schema says about its place. */
interface Context extends SchemaError {
  document: Document;
  value: unknown;
  shape: Shape;
}

interface Advice {
  /** What to do. */
  help?: string;
  /** Whole sentences from the schema. */
  note?: string | undefined;
}

interface Wording extends Advice {
  /** Follows the name of the value. */
  predicate: string;
  marksKey?: boolean;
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
  type: wrongType,
  enum: notAChoice,
  const: wrongConstant,
  pattern: wrongPattern,
  not: forbidden,
  anyOf: noAlternative,
  minLength: (context) => tooSmall(context, "character"),
  minItems: (context) => tooSmall(context, "item"),
  minProperties: (context) => tooSmall(context, "key"),
  maxLength: (context) => tooLarge(context, "character"),
  maxItems: (context) => tooLarge(context, "item"),
  ...Object.fromEntries(Object.keys(BOUND_NAMES).map((keyword) => [keyword, outOfRange])),
};

export function describeErrors(errors: SchemaError[], document: Document, rootShape: Shape): Problem[] {
  if (errors.length === 0) return [];
  const missingKeys = new MissingKeys(document, rootShape);
  return errors.map((error) => {
    const { path, keyword } = error;
    const context = { ...error, document, value: document.written(path), shape: rootShape.at(path, document.data) };
    if (error.key !== undefined) return forbiddenKey(error.key, context);
    if (keyword === "uniqueItems") return repeatedItem(context);
    if (keyword === "required") return missingKey(context, missingKeys);
    const wording = (WORDINGS[keyword] ?? otherKeyword)(context);
    const covers = context.value === null ? missingKeys.unindented(path, context.shape) : [];
    if (covers.length > 0) wording.help = `indent ${joinNames(covers, document)} below it`;
    // A map or a list may cover many lines, so its key is the better thing to point at.
    const isContainer = isMap(context.value) || Array.isArray(context.value);
    const marksKey = wording.marksKey ?? (isContainer && keyword !== "type");
    return { path, subject: path, message: sentence(wording, context), marksKey, covers };
  });
}

function sentence({ predicate, help, note }: Wording, { document, path, condition }: Context): string {
  const reasons = condition ? describeCondition(condition.schema, condition.path, document) : [];
  const when = reasons.length > 0 ? ` when ${joinWords(reasons, "and")}` : "";
  const advice = (help ? `; ${help}` : "") + (note ? `. ${note}` : "");
  return `${document.name(path)} ${predicate}${when}${advice}`;
}

function joinNames(paths: DataPath[], document: Document): string {
  const names = paths.map((path) => document.name(path));
  return joinWords(names, "and");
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
  return `${document.name(path)} is ${document.show(value)}, which JSON cannot hold; ${help}`;
}

/** The tests that an `if` makes on single values, such as `mode is "corpus"`. */
function describeCondition(schema: JsonSchema, path: DataPath, document: Document): string[] {
  const test = schema.not ?? schema;
  const choices = "const" in test ? [test.const] : test.enum;
  if (choices) {
    const values = schema.not
      ? `not ${joinWords(choices.map(formatValue), "or")}`
      : document.show(document.written(path));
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

function missingKey(context: Context, missingKeys: MissingKeys): Problem {
  const { document, path, params, shape } = context;
  const key = String(params.missingProperty);
  const spelling = document.spelling(path, key);
  const misspelt = missingKeys.misspelt(path, shape, key);
  if (misspelt !== undefined) {
    const keyPath = [...path, misspelt];
    const message = `${document.name(keyPath)} is not a known key; rename it to ${spelling}`;
    return { path: keyPath, subject: keyPath, message, marksKey: true };
  }
  const covers = missingKeys.misplaced(path, shape, key);
  const advice = covers.length > 0 ? adviceToMove(covers, spelling, document) : adviceToAdd(shape.child(key));
  const message = sentence({ predicate: `needs ${spelling}`, ...advice }, context);
  return { path, subject: [...path, key], message, marksKey: true, covers };
}

function adviceToMove(misplaced: DataPath[], spelling: string, document: Document): Advice {
  const names = joinNames(misplaced, document);
  const isTheKeyItself = document.writtenKey(misplaced[0] ?? []) === spelling;
  return { help: isTheKeyItself ? `move ${names} there` : `add it, and move ${names} into it` };
}

function adviceToAdd(wanted: Shape): Advice {
  const choices = [...wanted.values("enum").flat(), ...wanted.values("const")];
  if (choices.length > 0) return { help: `add it, set to ${listChoices(choices)}` };
  return { help: "add it", note: firstParagraph(wanted.values("description")[0]) };
}

function forbiddenKey(key: string, { document, path, keyword, schema, shape }: Context): Problem {
  const keyPath = [...path, key];
  const absentKeys = shape.keys.filter((known) => document.written([...path, known]) === undefined);
  const meant = nearest(key, absentKeys);
  const help = meant ? `did you mean ${document.spelling(path, meant)}?` : "remove it";
  const advice = keyword === "additionalProperties" ? `; ${help}` : `. ${firstParagraph(schema.description)}`;
  const message = `${document.name(keyPath)} is not allowed as a key${advice}`;
  return { path: keyPath, subject: keyPath, message, marksKey: true };
}

function repeatedItem({ document, path, params }: Context): Problem {
  const itemPath = [...path, String(Math.max(Number(params.i), Number(params.j)))];
  const message = `${document.name(path)} has ${document.show(document.written(itemPath))} twice; remove one`;
  return { path: itemPath, subject: itemPath, message };
}

/** The alternatives for a map differ in the keys that they require. */
function noAlternative(context: Context): Wording {
  const keys = (context.schema.anyOf ?? []).flatMap((branch) => (branch.required as string[] | undefined) ?? []);
  if (keys.length === 0) return otherKeyword(context);
  return { predicate: `needs ${joinWords(keys, "or")}`, help: "add one of them" };
}

function wrongType(context: Context): Wording {
  const { document, value, params } = context;
  const types = [params.type].flat() as string[];
  const names = types.filter((type) => type !== "null" || types.length === 1).map((type) => TYPE_NAMES[type] ?? type);
  const wanted = joinWords(names, "or");
  const wantsNumber = types.includes("number") || types.includes("integer");
  if (value === null || value === undefined) return { predicate: "has no value", help: `give it ${wanted}` };
  if (wantsNumber && (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))) {
    return outOfRange(context);
  }
  const predicate = `must be ${wanted}, not ${document.show(value)}`;
  if (types.includes("string") && (typeof value !== "object" || isDate(value))) {
    return { predicate, help: "put it in quotes" };
  }
  if (typeof value === "string" && wantsNumber) return { predicate, help: "write it in digits, without quotes" };
  if (typeof value === "string" && types.includes("boolean")) return { predicate, help: "write one, without quotes" };
  if (types.includes("array")) return { predicate, help: 'write a list in brackets, as in ["one", "two"]' };
  return { predicate, note: description(context) };
}

function wrongConstant({ document, value, schema }: Context): Wording {
  return { predicate: `must be ${formatValue(schema.const)}, not ${document.show(value)}` };
}

function notAChoice({ document, value, schema: { enum: choices = [] } }: Context): Wording {
  const predicate = value === null ? "has no value" : `cannot be ${document.show(value)}`;
  const names = choices.filter((choice) => typeof choice === "string");
  const meant = typeof value === "string" ? nearest(value, names) : undefined;
  return { predicate, help: meant ? `did you mean ${formatValue(meant)}?` : `write ${listChoices(choices)}` };
}

function wrongPattern(context: Context): Wording {
  const text = String(context.value);
  if (text.trim() === "") return { predicate: "is blank", help: "fill it in" };
  if (text.endsWith("\n")) return lineBreak();
  const note = description(context) ?? `It ${context.message}.`;
  return { predicate: `cannot be ${context.document.show(text)}`, note };
}

function lineBreak(): Wording {
  return { predicate: "has a line break", help: "write it on the line of its key, with no | or >" };
}

function forbidden(context: Context): Wording {
  if (context.schema.not?.pattern === "\n") return lineBreak();
  if (Object.keys(context.schema.not ?? {}).length === 0) {
    return { predicate: "is not allowed", help: "remove it", marksKey: true };
  }
  const predicate = `cannot be ${context.document.show(context.value)}`;
  return context.condition ? { predicate, help: "change one of them" } : { predicate, note: description(context) };
}

function outOfRange({ document, value, shape }: Context): Wording {
  const bounds = Object.entries(BOUND_NAMES).flatMap(([keyword, name]) =>
    shape.values(keyword).map((limit) => `${name} ${limit}`),
  );
  const help = bounds.length > 0 ? `write a number that is ${joinWords(bounds, "and")}` : "write an ordinary number";
  return { predicate: `cannot be ${document.show(value)}`, help };
}

function sizeOf(value: unknown): number {
  return typeof value === "string" ? [...value].length : Object.keys(value as object).length;
}

function formatCount(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

function tooSmall({ value, params }: Context, noun: string): Wording {
  const size = sizeOf(value);
  const limit = Number(params.limit);
  if (limit === 1) {
    return { predicate: "is empty", help: typeof value === "string" ? "fill it in" : `add at least one ${noun}` };
  }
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
