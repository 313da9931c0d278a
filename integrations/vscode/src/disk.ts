// Reading the TOML files that bear on an advisor: advisorlint's configuration, and a host's.

import * as fs from "node:fs";
import * as path from "node:path";
import { readToml } from "#schemas/files/readers/toml.js";
import { Source } from "#schemas/files/source.js";
import { childOf } from "#schemas/values.js";

const MAX_BYTES = 4 * 1024 * 1024;

/** Undefined for a file that is missing or broken. A link to a device or a pipe would never end, and is not read. */
export function readTomlFile(file: string): unknown {
  try {
    const status = fs.statSync(file);
    return status.isFile() && status.size <= MAX_BYTES
      ? readToml(new Source(fs.readFileSync(file, "utf8"))).data
      : undefined;
  } catch {
    return undefined;
  }
}

/** The settings of the nearest configuration, from a folder upward. */
export function findConfiguration(folder: string): unknown {
  const ownFile = path.join(folder, "advisorlint.toml");
  if (fs.existsSync(ownFile)) {
    return readTomlFile(ownFile) ?? {};
  }
  const shared = ["tool", "advisorlint"].reduce(childOf, readTomlFile(path.join(folder, "pyproject.toml")));
  const parent = path.dirname(folder);
  return shared ?? (parent === folder ? undefined : findConfiguration(parent));
}
