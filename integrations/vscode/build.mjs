// Writes build/advisorlint-<version>.vsix at the top of the repository. `make vscode` builds the npm package first.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const TOP = join(HERE, "../..");
const NPM_PACKAGE = join(TOP, "build/npm");
const STAGING = join(HERE, "staging");

function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

function runTool(script, flags, cwd) {
  execFileSync(process.execPath, [join(HERE, "node_modules", script), ...flags], { cwd, stdio: "inherit" });
}

/** The YAML service imports a formatter and an HTTP client, and the extension uses neither. */
const withoutUnusedPackages = {
  name: "without-unused-packages",
  setup(builder) {
    builder.onResolve({ filter: /^(prettier|request-light)\b/ }, ({ path }) => ({ path, namespace: "unused" }));
    builder.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** Returns the paths of the files that went into the bundle. */
async function bundle() {
  const { metafile } = await build({
    absWorkingDir: HERE,
    entryPoints: ["src/extension.ts"],
    outfile: join(STAGING, "extension.js"),
    bundle: true,
    platform: "node",
    target: "node20",
    mainFields: ["module", "main"], // The other builds of the language services hide their imports.
    external: ["vscode"],
    plugins: [withoutUnusedPackages],
    metafile: true,
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs);
}

function licences(bundledFiles) {
  const folders = new Set(bundledFiles.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, license } = readJson(join(HERE, folder, "package.json"));
    const file = readdirSync(join(HERE, folder)).find((entry) => /^licen/i.test(entry));
    return `${name}\n\n${file ? readFileSync(join(HERE, folder, file), "utf8") : `Licence: ${license}`}`;
  });
  return [...notices, readFileSync(join(NPM_PACKAGE, "THIRD-PARTY-LICENSES"), "utf8")].join("\n\n");
}

const { version } = readJson(join(NPM_PACKAGE, "package.json"));
runTool("typescript/bin/tsc", [], HERE);
rmSync(STAGING, { recursive: true, force: true });
writeFileSync(join(STAGING, "THIRD-PARTY-NOTICES.txt"), licences(await bundle()));
writeFileSync(
  join(STAGING, "package.json"),
  JSON.stringify({ ...readJson(join(HERE, "package.json")), version }, null, 2),
);
writeFileSync(join(STAGING, ".vscodeignore"), ""); // vsce warns without one.
cpSync(join(TOP, "schemas/editor"), join(STAGING, "schemas"), { recursive: true });
cpSync(join(HERE, "README.md"), join(STAGING, "README.md"));
cpSync(join(TOP, "LICENSE"), join(STAGING, "LICENSE"));
const vsix = join(TOP, `build/advisorlint-${version}.vsix`);
runTool("@vscode/vsce/vsce", ["package", "--no-dependencies", "--allow-missing-repository", "--out", vsix], STAGING);
