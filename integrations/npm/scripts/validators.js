// Compiles a schema ahead of time, so that the package needs neither ajv nor `eval`.

import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { withUnionsAsConditions } from "./unions.js";

/** Returns a module that exports `validate`. It calls `require` for a few of ajv's functions, so it must be bundled. */
export function validatorModule(schema) {
  const checks = { strict: true, allowUnionTypes: true, allErrors: true, verbose: true };
  const ajv = new Ajv({ ...checks, inlineRefs: false, code: { source: true, esm: true } });
  ajv.addSchema(withUnionsAsConditions(schema), "format");
  return standaloneCode(ajv, { validate: "format" });
}
