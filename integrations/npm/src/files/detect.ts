// Which format a file is in.

import { formats } from "../generated/catalogue.js";
import { fileRules, precedence } from "../generated/file-rules.js";
import type { Formats } from "../generated/types.js";
import { type Exists, isTrueOfPath, isTrueOfText } from "./conditions.js";
import type { ReadError } from "./findings.js";
import { matchesAny } from "./globs.js";
import type { Parsed } from "./readers/parsed.js";
import { read } from "./readers/read.js";
import type { Source } from "./source.js";

/** A file that has been read in its format. */
export interface AdvisorFile {
  format: keyof Formats;
  source: Source;
  parsed: Parsed | ReadError;
}

/** The formats whose files may have this path, by precedence. A path has `/` between its segments. */
export function formatsForPath(path: string): (keyof Formats)[] {
  return precedence.filter((id) => {
    const { files, notFiles, anyCase } = formats[id];
    return matchesAny(path, files, { anyCase }) && !matchesAny(path, notFiles, { anyCase: true });
  });
}

export function readAs(format: keyof Formats, path: string, source: Source): AdvisorFile {
  return { format, source, parsed: read(path, source, formats[format], fileRules[format]) };
}

/** Reads a file in the first format whose globs match, and that has a true condition or needs none. */
export function detect(path: string, source: Source, exists: Exists): AdvisorFile | undefined {
  for (const format of formatsForPath(path)) {
    const { detect: conditions } = fileRules[format];
    if (conditions.length === 0) return readAs(format, path, source);
    const possible = conditions.filter((condition) => isTrueOfPath(condition, path, exists));
    if (possible.length === 0) continue;
    const file = readAs(format, path, source);
    if (possible.some((condition) => isTrueOfText(condition, source, file.parsed))) return file;
  }
  return undefined;
}
