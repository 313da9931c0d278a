// The public names of the package.

import { complete } from "./complete.js";
import { Document, LimitError } from "./document.js";
import { formats, schemas } from "./generated/catalogue.js";
import type { Formats } from "./generated/types.js";
import { validators } from "./generated/validators.js";
import { describeCollisions, describeErrors } from "./messages.js";
import { type Problem, toPointer } from "./problems.js";
import { schemaErrors } from "./schema-errors.js";
import { Shape } from "./shape.js";

export { formats, schemas };
export type { FormatInfo, JsonSchema } from "./definitions.js";
export type * from "./generated/types.js";

/** The id of a format, such as `"nexus-identity"`. */
export type Format = keyof Formats;

export interface ParseError {
  /** A JSON Pointer into the data with converted keys. For a missing key, it points to the object that lacks it. */
  pointer: string;
  /** What is wrong and what to do, with keys as the author wrote them. */
  message: string;
}

export type ParseResult<Data> = { ok: true; data: Data } | { ok: false; errors: ParseError[] };

/**
 * Validates the data of one file, and returns a copy with converted keys, with defaults, and without unknown keys.
 *
 * @param format The id of the file's format.
 * @param input What a TOML, YAML or JSON parser made of the file or of its frontmatter. It is not changed.
 * @throws RangeError if there is no such format. A mistake in `input` is returned, not thrown.
 */
export function parse<Id extends Format>(format: Id, input: unknown): ParseResult<Formats[Id]> {
  if (!Object.hasOwn(formats, format)) {
    throw new RangeError(`there is no format "${format}"; the formats are ${Object.keys(formats).join(", ")}`);
  }
  let document: Document;
  try {
    document = new Document(input, formats[format]);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { ok: false, errors: [{ pointer: "", message: error.message }] };
  }
  const shape = new Shape([schemas[format]], schemas[format].definitions ?? {});
  const invalid = describeErrors(schemaErrors(validators[format], document.data), document, shape);
  const { data, problems } = complete(document, shape);
  const errors = firstOfEachSubject([...describeCollisions(document), ...invalid, ...problems]);
  return errors.length > 0 ? { ok: false, errors } : { ok: true, data: data as Formats[Id] };
}

function firstOfEachSubject(problems: Problem[]): ParseError[] {
  const errors = new Map<string, ParseError>();
  for (const { path, subject, message } of problems) {
    const key = toPointer(subject);
    if (!errors.has(key)) errors.set(key, { pointer: toPointer(path), message });
  }
  return [...errors.values()];
}
