// The main entry point, which has every format.

import { definitions, formats, schemas } from "./generated/catalogue.js";
import type { Formats } from "./generated/types.js";
import type { ParseOptions, ParseResult } from "./results.js";
import { parseAs } from "./validation.js";

export { formats, schemas };
export type { FormatInfo, JsonSchema } from "./definitions.js";
export * from "./generated/types.js";
export type * from "./results.js";

/** The id of a format, such as `"nexus-identity"`. */
export type Format = keyof Formats;

/**
 * Validates the data of one file, and returns a copy with converted keys, with defaults, and without unknown keys.
 *
 * @param format The id of the file's format.
 * @param input What a TOML, YAML or JSON parser made of the file or of its frontmatter. It is not changed.
 * @throws RangeError if there is no such format, or for a mistake in `options`. One in `input` is returned, not thrown.
 */
export function parse<Id extends Format>(format: Id, input: unknown, options?: ParseOptions): ParseResult<Formats[Id]> {
  if (!Object.hasOwn(formats, format)) {
    throw new RangeError(`there is no format "${format}"; the formats are ${Object.keys(formats).join(", ")}`);
  }
  return parseAs(definitions[format], input, options);
}
