// The kinds of value that parsers return, and how to name them in a message.

import type { DataPath } from "./problems.js";

const LONGEST_TEXT = 60;

// Unlike `instanceof`, this knows the objects of another realm, such as a test runner's sandbox.
function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isMap(value: unknown): value is Record<string, unknown> {
  return kindOf(value) === "Object";
}

export function isDate(value: unknown): value is Date {
  return kindOf(value) === "Date";
}

export function childOf(parent: unknown, key: string): unknown {
  const hasKey = (isMap(parent) || Array.isArray(parent)) && Object.hasOwn(parent, key);
  return hasKey ? (parent as Record<string, unknown>)[key] : undefined;
}

/** Every map in the data, the outer ones first. */
export function mapsIn(data: unknown): [DataPath, Record<string, unknown>][] {
  const values: [DataPath, unknown][] = [[[], data]];
  const maps: [DataPath, Record<string, unknown>][] = [];
  for (const [path, value] of values) {
    if (isMap(value)) maps.push([path, value]);
    if (!isMap(value) && !Array.isArray(value)) continue;
    for (const [key, child] of Object.entries(value)) values.push([[...path, key], child]);
  }
  return maps;
}

export function shorten(text: string): string {
  const characters = [...text];
  return characters.length > LONGEST_TEXT ? `${characters.slice(0, LONGEST_TEXT).join("")}…` : text;
}

/** A scalar as it is written, or the kind of any other value. */
export function formatValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(shorten(value));
  if (Array.isArray(value)) return "a list";
  if (isMap(value)) return "a map";
  if (isDate(value)) return "a date or time";
  if (value === null || ["number", "bigint", "boolean", "undefined"].includes(typeof value)) return String(value);
  return `a JavaScript ${kindOf(value)}`;
}

/** Such as "a, b or c". */
export function joinWords(words: string[], conjunction: string): string {
  return words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${conjunction} ${words.at(-1)}`;
}
