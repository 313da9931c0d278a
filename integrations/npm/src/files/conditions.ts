// Whether a file meets one of a format's detection conditions.
// A typo, or a mistake in the syntax, must not let a file pass as something with fewer rules.

import { fromPointer } from "../problems.js";
import { correctTypo } from "../similarity.js";
import { childOf, isMap } from "../values.js";
import { ReadError } from "./findings.js";
import { rootsOf } from "./globs.js";
import { findFences, intendedEnd } from "./readers/frontmatter.js";
import type { Parsed } from "./readers/parsed.js";
import type { Condition } from "./rules.js";
import type { Source } from "./source.js";

const KEY_LINE = /^[ \t[]*["']?([\w-]{1,80})["']?[ \t]*[:=\]]/gm;
const ENTRY = /(?:^|[{,])[ \t]*["']?([\w-]{1,80})["']?[ \t]*[:=][ \t]*["']?([^\n"'#,{}]*)/gm;
// Frontmatter that is in the wrong place, inside a code fence, or has lost its opening line.
const DAMAGED_OPENING = /^\s*(?:```\w*\n)?(?:[-–—+]{2,}[ \t]*\n\s*)?[a-z][\w-]*:\s/;
// From the first key, which may follow the few lines that are left of a fence, to the first heading or code block.
const TOP_OF_FILE = /^(?:(?!```)[^\n]+\n){0,3}?([\w-]+(?::| ?=).*?)(?:\n\n#|\n```|$)/s;
const CODE_FENCE = /^(?:```|~~~).*$/m;

/** Whether there is a file or a folder at a path, which may have `..` in it. */
export type Exists = (path: string) => boolean;

/** The part of a condition that needs no reading of the file. */
export function isTrueOfPath(condition: Condition, path: string, exists: Exists): boolean {
  const hasAny = (folder: string, names: string[]) => names.some((name) => exists(folder + name));
  const { path: glob, "root-has": rootHas, beside } = condition;
  if (glob && !rootsOf(path, glob).some((root) => !rootHas || hasAny(root, rootHas))) return false;
  return !beside || hasAny(path.slice(0, path.lastIndexOf("/") + 1), beside);
}

export function isTrueOfText(condition: Condition, source: Source, parsed: Parsed | ReadError): boolean {
  const { frontmatter, "top-keys": topKeys, key, field, entries, sections = [] } = condition;
  if (frontmatter && !hasFrontmatterAnywhere(source.text)) return false;
  if (topKeys && !hasKeysAtTop(source.text, topKeys)) return false;
  if (key && !topLevelKeys(source, parsed).some((written) => isLike(written, key))) return false;
  if (field && !hasField(parsed, field, condition)) return false;
  if (entries && !hasEntries(source, entries)) return false;
  // With no text to go by, the files beside it decide.
  if (condition.beside && !/[\p{L}\p{N}]/u.test(source.text)) return true;
  return sections.every((name) => hasSection(source, name));
}

function isLike(text: string, name: string): boolean {
  return correctTypo(text, [name]) !== undefined;
}

function keyLines(text: string): string[] {
  return Array.from(text.matchAll(KEY_LINE), ([, key = ""]) => key);
}

function outsideCode(text: string): string {
  const pieces = text.split(CODE_FENCE);
  return pieces.filter((_, index) => index % 2 === 0).join("");
}

function hasFrontmatterAnywhere(text: string): boolean {
  if (/^---[ \t]*\n/.test(text) || (DAMAGED_OPENING.test(text) && text.includes("\n---"))) return true;
  return /^---[ \t]*\n[a-z][\w-]*:\s/m.test(outsideCode(text));
}

function hasKeysAtTop(text: string, keys: string[]): boolean {
  const [, top = ""] = TOP_OF_FILE.exec(text.replace(/^[^\p{L}\p{N}]+/u, "")) ?? [];
  const written = keyLines(top);
  return keys.every((key) => written.includes(key));
}

function topLevelKeys(source: Source, parsed: Parsed | ReadError): string[] {
  if (parsed instanceof ReadError) return keyLines(source.text);
  return isMap(parsed.data) ? Object.keys(parsed.data) : [];
}

function hasField(parsed: Parsed | ReadError, field: string, { like, equals }: Condition): boolean {
  if (parsed instanceof ReadError) return false;
  const value = fromPointer(field).reduce(childOf, parsed.data);
  if (like) return typeof value === "string" && isLike(value, like);
  return equals ? value === equals : value !== undefined;
}

/** Goes by the text, so it finds entries at any depth, also where wrong indentation has made text of them. */
function hasEntries(source: Source, wantedEntries: NonNullable<Condition["entries"]>): boolean {
  const entries = [...source.text.slice(0, intendedEnd(source)).matchAll(ENTRY)];
  const isAmong = (text: string, names: string[]) => names.some((name) => isLike(text, name));
  return wantedEntries.every(({ keys, values }) =>
    entries.some(([, key = "", value = ""]) => isAmong(key, keys) && (!values || isAmong(value, values))),
  );
}

/** A `##` heading that starts with the name, after any emoji or number. */
function hasSection(source: Source, name: string): boolean {
  const body = outsideCode(source.text.slice(findFences(source)?.bodyStart ?? 0));
  return new RegExp(`^ {0,3}##[ \\t][^\\p{L}\\n]*${name}(?![\\p{L}\\p{N}])`, "imu").test(body);
}
