// Prints an identity file as the Nexus runtime holds it: camelCase, validated, with defaults.

import { readFileSync } from "node:fs";
import { Ajv, type SchemaObject } from "ajv";
import { parse } from "smol-toml";
import type { AgentoNexusIdentity } from "./build/identity.js";
import { isMap, toCamel } from "./keys.js";

// This file runs from build/.
const schemaFile = new URL("../../../schemas/dist/nexus-identity.schema.json", import.meta.url);
const schema: SchemaObject = JSON.parse(readFileSync(schemaFile, "utf8"));
const ajv = new Ajv({ strict: true, allErrors: true, useDefaults: true });
const isIdentity = ajv.compile<AgentoNexusIdentity>(schema);

// The runtime drops keys that it does not know. ajv's removeAdditional would empty `metadata` as well.
function listedOnly(value: unknown, { properties, items }: SchemaObject): unknown {
  if (items && Array.isArray(value)) return value.map((item) => listedOnly(item, items));
  if (!properties || !isMap(value)) return value;
  const listed = Object.keys(properties).filter((key) => key in value);
  return Object.fromEntries(listed.map((key) => [key, listedOnly(value[key], properties[key])]));
}

function loadIdentity(path: string): AgentoNexusIdentity {
  const data = listedOnly(toCamel(parse(readFileSync(path, "utf8")), ["metadata"]), schema);
  if (!isIdentity(data)) throw new Error(ajv.errorsText(isIdentity.errors, { separator: "\n", dataVar: "" }));
  return data;
}

try {
  console.log(JSON.stringify(loadIdentity(process.argv[2] ?? "/dev/stdin"), null, 2));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 2;
}
