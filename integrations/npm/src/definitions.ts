// The types of the generated catalogue.

import type { Validator } from "./schema-errors.js";

/** A draft-07 JSON Schema whose `$ref`s lead only to its own `definitions`. */
export interface JsonSchema {
  $ref?: string;
  definitions?: Record<string, JsonSchema>;
  description?: string;
  default?: unknown;
  properties?: Record<string, JsonSchema>;
  patternProperties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  items?: JsonSchema;
  enum?: unknown[];
  allOf?: JsonSchema[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  not?: JsonSchema;
  if?: JsonSchema;
  then?: JsonSchema;
  else?: JsonSchema;
  [keyword: string]: unknown;
}

/** How the files of a format are named and written. */
export interface FormatInfo {
  title: string;
  /** Globs for the last segments of a file's path. */
  files: string[];
  /** Globs for files to leave out, in any letter case. */
  notFiles: string[];
  /** Whether `files` ignores letter case. */
  anyCase: boolean;
  syntax: "frontmatter" | "yaml" | "toml" | "json" | "lines";
  /** For the `lines` syntax: a regular expression for one line. Its named groups are the data. */
  linePattern?: string;
  /** Whether snake_case keys become camelCase. */
  convertKeys: boolean;
  /** The top-level maps inside which keys are not converted. */
  freeForm: string[];
  /** Whether top-level keys that the schema does not list are kept. */
  openTopLevel: boolean;
}

/** All that is needed to validate the data of one format. */
export interface Definition {
  info: FormatInfo;
  schema: JsonSchema;
  validate: Validator;
  /** Its id, and those of the formats that it extends. */
  lineage: string[];
  /** Whether messages must not repeat a file's values. */
  isPrivate: boolean;
  hasLockedRule: boolean;
}
