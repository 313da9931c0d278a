// Compiles the schemas ahead of time, so that the package needs neither ajv nor `eval`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import standaloneCode from "ajv/dist/standalone/index.js";
import { buildSync } from "esbuild";
import { withUnionsAsConditions } from "./unions.js";

/** Returns the `code` of a module that exports `validators`, and the `licenses` of the packages that it draws on. */
export function validatorsModule(formats, folder) {
  const checks = { strict: true, allowUnionTypes: true, allErrors: true, verbose: true };
  const ajv = new Ajv({ ...checks, inlineRefs: false, code: { source: true, esm: true } });
  const exportedIds = {};
  for (const [index, { id, schema }] of formats.entries()) {
    ajv.addSchema(withUnionsAsConditions(schema), id);
    exportedIds[`format${index}`] = id;
  }
  const entries = Object.entries(exportedIds).map(([name, id]) => `${JSON.stringify(id)}: ${name}`);
  const contents = `${standaloneCode(ajv, exportedIds)}\nexport const validators = { ${entries.join(", ")} };`;
  // ajv's output calls `require` for a few small functions, which bundling copies in.
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: folder },
    absWorkingDir: folder,
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
    write: false,
  });
  const packages = new Set(
    Object.keys(metafile.inputs).flatMap((path) => path.match(/(?<=node_modules\/)[^/]+/) ?? []),
  );
  const licenses = [...packages].map((name) => {
    const license = readFileSync(join(folder, "node_modules", name, "LICENSE"), "utf8");
    return `lib/generated/validators.js contains code from ${name}.\n\n${license}`;
  });
  return { code: outputFiles[0].text, licenses: licenses.join("\n") };
}
