// The entry point for whole files.

import { extraValuesOf } from "../extra-values.js";
import { definitions, formats } from "../generated/catalogue.js";
import type { FileFormats } from "../generated/types.js";
import { toPointer } from "../problems.js";
import type { ParseError, ParseOptions } from "../results.js";
import { correctTypo } from "../similarity.js";
import { check } from "./check.js";
import { detect, readAs } from "./detect.js";
import type { Finding } from "./findings.js";
import { findFences } from "./readers/frontmatter.js";
import { Source } from "./source.js";

/** Lines and columns count from 1, and columns are in code points. The end is just after the last character. */
export interface FileFinding extends ParseError {
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export type FileResult<Id extends keyof FileFormats = keyof FileFormats> = {
  [Format in Id]:
    | { format: Format; ok: true; data: FileFormats[Format]; body: string; warnings: FileFinding[] }
    | { format: Format; ok: false; errors: FileFinding[]; warnings: FileFinding[] };
}[Id];

export interface FileOptions extends ParseOptions {
  /** The file's format, so that it is not detected. */
  format?: keyof FileFormats | undefined;
}

/**
 * Reads and validates the text of one file. It returns undefined if the file is in no format.
 *
 * @param path The file's path, with the folders that tell its format, such as `.claude/agents/`. Nothing is read from it.
 * @throws RangeError for a mistake in `options`. One in `text` is returned, not thrown.
 */
export function parseFile<Id extends keyof FileFormats>(
  path: string,
  text: string,
  options: FileOptions & { format: Id },
): FileResult<Id>;
export function parseFile(path: string, text: string, options?: FileOptions): FileResult | undefined;
export function parseFile(path: string, text: string, options: FileOptions = {}): FileResult | undefined {
  const { format: named, extraValues } = options;
  if (typeof path !== "string" || typeof text !== "string") {
    throw new TypeError('the path and the text must be strings, as from readFileSync(path, "utf8")');
  }
  for (const id of Object.keys(extraValues ?? {})) {
    const isBundled = Object.hasOwn(formats, id) || correctTypo(id, Object.keys(formats)); // Else it is a team's own.
    if (isBundled) extraValuesOf(definitions[knownFormat(id)], options);
  }
  const source = new Source(text);
  const plainPath = normalised(path);
  const file = named ? readAs(knownFormat(named), plainPath, source) : detect(plainPath, source, () => false);
  if (!file) return undefined;
  const { format } = file;
  const { data, findings } = check(file, { extraValues });
  const errors = findings.filter(({ severity }) => severity === "error").map((error) => locate(error, source));
  const warnings = findings.filter(({ severity }) => severity !== "error").map((warning) => locate(warning, source));
  if (errors.length > 0) return { format, ok: false, errors, warnings };
  const body = formats[format].syntax === "frontmatter" ? source.text.slice(findFences(source)?.bodyStart) : "";
  return { format, ok: true, data, body, warnings } as FileResult;
}

function knownFormat(id: string): keyof FileFormats {
  if (Object.hasOwn(formats, id)) return id as keyof FileFormats;
  throw new RangeError(`there is no format "${id}"; the formats are ${Object.keys(formats).join(", ")}`);
}

/** With `/` between its segments, and without `.` and `..`. */
function normalised(path: string): string {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]+/)) {
    if (segment === "..") segments.pop();
    else if (segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

function locate({ path, message, span: { start, end } }: Finding, source: Source): FileFinding {
  return {
    pointer: toPointer(path),
    message,
    line: source.lineNumber(start),
    column: source.column(start),
    endLine: source.lineNumber(end),
    endColumn: source.column(end),
  };
}
