// Assembles the package in build/npm, from schemas/ and src/. `make npm` runs it, and gives it the version.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { typesModule } from "./types.js";
import { validatorsModule } from "./validators.js";

const SOURCE = fileURLToPath(new URL("..", import.meta.url));
const ROOT = join(SOURCE, "../..");
const DIST = join(ROOT, "schemas/dist");
const GENERATED = join(SOURCE, "src/generated");
const PACKAGE = join(ROOT, "build/npm");

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** The formats of the index. `info` is a format's entry without the paths of its schemas. */
function readFormats() {
  const index = readJson(join(DIST, "index.json"));
  return Object.entries(index.formats).map(([id, { schemas: schemaPaths, ...info }]) => {
    const schema = readJson(join(DIST, schemaPaths.dist));
    const typedSchema = schemaPaths.typed ? readJson(join(DIST, schemaPaths.typed)) : schema;
    return { id, info, schemaPaths, schema, typedSchema };
  });
}

function catalogueModule(formats) {
  const byId = (field) => JSON.stringify(Object.fromEntries(formats.map((format) => [format.id, format[field]])));
  return `import type { FormatInfo, JsonSchema } from "../definitions.js";
import type { Formats } from "./types.js";

/** How the files of each format are named and written. */
export const formats: Readonly<Record<keyof Formats, FormatInfo>> = ${byId("info")};

/** The JSON Schema of each format, for data with converted keys. */
export const schemas: Readonly<Record<keyof Formats, JsonSchema>> = ${byId("schema")};
`;
}

const VALIDATORS_DECLARATION = `import type { Validator } from "../schema-errors.js";
import type { Formats } from "./types.js";

export const validators: Record<keyof Formats, Validator>;
`;

function compile(formats) {
  write(join(GENERATED, "types.ts"), typesModule(formats));
  write(join(GENERATED, "catalogue.ts"), catalogueModule(formats));
  write(join(GENERATED, "validators.d.ts"), VALIDATORS_DECLARATION);
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { cwd: SOURCE, stdio: "inherit" });
  const { code, licenses } = validatorsModule(formats, SOURCE);
  write(join(PACKAGE, "lib/generated/validators.js"), code);
  write(join(PACKAGE, "THIRD-PARTY-LICENSES"), licenses);
}

function copyFiles(formats) {
  for (const path of ["index.json", ...formats.flatMap((format) => Object.values(format.schemaPaths))]) {
    cpSync(join(DIST, path), join(PACKAGE, "schemas/dist", path));
  }
  cpSync(join(ROOT, "LICENSE"), join(PACKAGE, "LICENSE"));
  cpSync(join(SOURCE, "README.md"), join(PACKAGE, "README.md"));
}

function writeManifest(version) {
  const { name, private: _private, devDependencies: _tools, ...fields } = readJson(join(SOURCE, "package.json"));
  write(join(PACKAGE, "package.json"), `${JSON.stringify({ name, version, ...fields }, null, 2)}\n`);
}

const [version] = process.argv.slice(2);
if (!version) throw new Error("usage: node scripts/build.js VERSION");
for (const folder of [GENERATED, PACKAGE]) rmSync(folder, { recursive: true, force: true });
const formats = readFormats();
compile(formats);
copyFiles(formats);
writeManifest(version);
