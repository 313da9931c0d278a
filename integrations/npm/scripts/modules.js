// The generated TypeScript modules, other than the types.

import { typesOf } from "./types.js";

const json = JSON.stringify;

/** Returns the texts by their paths in src/generated. */
export function generatedModules(formats) {
  const modules = { "catalogue.ts": catalogueModule(formats), "file-rules.ts": fileRulesModule(formats) };
  for (const format of formats) {
    modules[`${format.id}/validator.d.ts`] = VALIDATOR_DECLARATION;
    modules[`${format.id}/definition.ts`] = definitionModule(format);
    modules[`${format.id}/index.ts`] = entryPoint(format);
  }
  return modules;
}

const VALIDATOR_DECLARATION = `import type { Validator } from "../../schema-errors.js";

export const validate: Validator;
`;

function definitionModule({ info, schema, traits }) {
  return `import type { Definition } from "../../definitions.js";
import { validate } from "./validator.js";

export const definition: Definition = { validate, ...${json({ info, schema, ...traits })} };
`;
}

function entryPoint(format) {
  const { enumNames, otherNames } = typesOf(format);
  return `import type { JsonSchema } from "../../definitions.js";
import type { ParseOptions, ParseResult } from "../../results.js";
import { parseAs } from "../../validation.js";
import type { Formats } from "../types.js";
import { definition } from "./definition.js";

export type * from "../../results.js";
export type { ${otherNames.join(", ")} } from "../types.js";
export { ${enumNames.join(", ")} } from "../types.js";

/** The JSON Schema, for data with converted keys. */
export const schema: JsonSchema = definition.schema;

/**
 * Validates the data of one file, and returns a copy with converted keys, with defaults, and without unknown keys.
 *
 * @param input What a TOML, YAML or JSON parser made of the file or of its frontmatter. It is not changed.
 * @throws RangeError for a mistake in \`options\`. One in \`input\` is returned, not thrown.
 */
export function parse(input: unknown, options?: ParseOptions): ParseResult<Formats[${json(format.id)}]> {
  return parseAs(definition, input, options);
}
`;
}

function catalogueModule(formats) {
  const imports = formats.map(
    ({ id }, index) => `import { definition as format${index} } from "./${id}/definition.js";`,
  );
  const byId = (field) => `{ ${formats.map(({ id }, index) => `${json(id)}: format${index}${field}`).join(", ")} }`;
  return `import type { Definition, FormatInfo, JsonSchema } from "../definitions.js";
import type { Formats } from "./types.js";
${imports.join("\n")}

export const definitions: Readonly<Record<keyof Formats, Definition>> = ${byId("")};

/** How the files of each format are named and written. */
export const formats: Readonly<Record<keyof Formats, FormatInfo>> = ${byId(".info")};

/** The JSON Schema of each format, for data with converted keys. */
export const schemas: Readonly<Record<keyof Formats, JsonSchema>> = ${byId(".schema")};
`;
}

/** The compiler rejects a kind of condition that the package does not know. */
function fileRulesModule(formats) {
  const precedence = formats.toSorted((first, second) => first.rank - second.rank).map(({ id }) => id);
  const rules = Object.fromEntries(formats.map(({ id, fileRules }) => [id, fileRules]));
  return `import type { FileRules } from "../files/rules.js";
import type { Formats } from "./types.js";

export const precedence: readonly (keyof Formats)[] = ${json(precedence)};

export const fileRules: Readonly<Record<keyof Formats, FileRules>> = ${json(rules)};
`;
}
