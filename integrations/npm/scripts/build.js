// Assembles the package in build/npm, from schemas/, formats.json and src/. It needs no Python.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundle, licenses } from "./bundle.js";
import { generatedModules } from "./modules.js";
import { typesModule } from "./types.js";
import { validatorModule } from "./validators.js";

const SOURCE = fileURLToPath(new URL("..", import.meta.url));
const ROOT = join(SOURCE, "../..");
const DIST = join(ROOT, "schemas/dist");
const GENERATED = join(SOURCE, "src/generated");
const PACKAGE = join(ROOT, "build/npm");
const LIBRARIES = join(PACKAGE, "lib/files/readers/libraries.js");

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** `info` is a format's entry in the index, without the paths of its schemas. The lowest `rank` is detected first. */
function readFormats() {
  const index = readJson(join(DIST, "index.json"));
  const byPrecedence = readJson(join(SOURCE, "formats.json"));
  return Object.entries(index.formats).map(([id, { schemas: schemaPaths, ...info }]) => {
    const schema = readJson(join(DIST, schemaPaths.dist));
    const typedSchema = schemaPaths.typed ? readJson(join(DIST, schemaPaths.typed)) : schema;
    const rank = byPrecedence.findIndex((entry) => entry.id === id);
    return { ...byPrecedence[rank], rank, info, schemaPaths, schema, typedSchema };
  });
}

function compile(formats) {
  const modules = { "types.ts": typesModule(formats), ...generatedModules(formats) };
  for (const [path, text] of Object.entries(modules)) write(join(GENERATED, path), text);
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc"], { cwd: SOURCE, stdio: "inherit" });
}

/** Writes the modules that have other packages' code in them. */
function writeBundles(formats) {
  const modules = formats.map(({ id, schema }) => [
    join(PACKAGE, `lib/generated/${id}/validator.js`),
    validatorModule(schema),
  ]);
  modules.push([LIBRARIES, readFileSync(LIBRARIES, "utf8")]);
  const allPackages = [];
  for (const [path, contents] of modules) {
    const { code, packages } = bundle(contents, SOURCE);
    write(path, code);
    allPackages.push(...packages);
  }
  write(join(PACKAGE, "THIRD-PARTY-LICENSES"), licenses(allPackages, SOURCE));
}

function copyFiles(formats) {
  for (const path of ["index.json", ...formats.flatMap((format) => Object.values(format.schemaPaths))]) {
    cpSync(join(DIST, path), join(PACKAGE, "schemas/dist", path));
  }
  cpSync(join(ROOT, "LICENSE"), join(PACKAGE, "LICENSE"));
  cpSync(join(SOURCE, "README.md"), join(PACKAGE, "README.md"));
}

function writeManifest(formats) {
  const versionModule = readFileSync(join(ROOT, "validator/advisorlint/base/version.py"), "utf8");
  const [, version] = /^__version__ = "(.+)"/m.exec(versionModule);
  const { name, private: _private, devDependencies: _tools, ...fields } = readJson(join(SOURCE, "package.json"));
  for (const { id } of formats) {
    fields.exports[`./${id}`] = {
      types: `./lib/generated/${id}/index.d.ts`,
      default: `./lib/generated/${id}/index.js`,
    };
  }
  write(join(PACKAGE, "package.json"), `${JSON.stringify({ name, version, ...fields }, null, 2)}\n`);
}

for (const folder of [GENERATED, PACKAGE]) rmSync(folder, { recursive: true, force: true });
const formats = readFormats();
compile(formats);
writeBundles(formats);
copyFiles(formats);
writeManifest(formats);
