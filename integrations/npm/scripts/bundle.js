// Copies code from other packages into a module, so that the package has no dependencies.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";

/** Returns the module's `code`, and the names of the `packages` in it. They are found from `folder`. */
export function bundle(contents, folder) {
  const { outputFiles, metafile } = buildSync({
    stdin: { contents, resolveDir: folder },
    absWorkingDir: folder,
    bundle: true,
    format: "esm",
    minify: true,
    metafile: true,
    write: false,
  });
  const packages = Object.keys(metafile.inputs).flatMap((path) => path.match(/(?<=node_modules\/)[^/]+/) ?? []);
  return { code: outputFiles[0].text, packages };
}

export function licenses(packages, folder) {
  const notices = [...new Set(packages)].sort().map((name) => {
    const home = join(folder, "node_modules", name);
    const fileName = readdirSync(home).find((entry) => entry.startsWith("LICENSE"));
    return `This package contains code from ${name}.\n\n${readFileSync(join(home, fileName), "utf8")}`;
  });
  return notices.join("\n");
}
