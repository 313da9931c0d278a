// Reads a file in the syntax of a format.

import type { FormatInfo } from "../../definitions.js";
import { LIMIT, ReadError } from "../findings.js";
import { matchesAny } from "../globs.js";
import type { FileRules } from "../rules.js";
import type { Source } from "../source.js";
import { readFrontmatter } from "./frontmatter.js";
import { readJson } from "./json.js";
import { readLines } from "./lines.js";
import { isLargerThan, type Parsed, tooDeep } from "./parsed.js";
import { readToml } from "./toml.js";
import { readYaml } from "./yaml.js";

const MAX_BYTES = 4 * 1024 * 1024;

export function read(path: string, source: Source, format: FormatInfo, rules: FileRules): Parsed | ReadError {
  if (isLargerThan(MAX_BYTES, source.raw)) {
    const help = "move some of it into other files";
    return new ReadError({ span: source.lineAt(0), problem: "the file is over 4 MiB", help }, LIMIT);
  }
  try {
    return readSyntax(path, source, format, rules);
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(source.lineAt(0)); // A parser has run out of stack.
    if (error instanceof ReadError) return error;
    throw error;
  }
}

function readSyntax(path: string, source: Source, format: FormatInfo, rules: FileRules): Parsed {
  switch (format.syntax) {
    case "frontmatter":
      return readFrontmatter(source, rules);
    case "yaml": {
      const parsed = readYaml(source, { start: 0, end: source.text.length }, rules);
      return { ...parsed, data: parsed.data ?? {} };
    }
    case "toml":
      return readToml(source);
    case "json":
      return readJson(source);
    case "lines": {
      const { shape = "", mayBeEmpty = [] } = rules.line ?? {};
      return readLines(source, { pattern: format.linePattern ?? "", shape, mayBeEmpty: matchesAny(path, mayBeEmpty) });
    }
  }
}
