// Reads the YAML block at the top of a Markdown file.

import { isMap } from "../../values.js";
import { type Explanation, LIMIT, ReadError } from "../findings.js";
import type { FileRules } from "../rules.js";
import type { Source, Span } from "../source.js";
import { isLargerThan, mergeConflict, type Parsed } from "./parsed.js";
import { readYaml } from "./yaml.js";

const MAX_BYTES = 256 * 1024;
const OPENING = /^---[ \t]*(?![^\n])/;
const CLOSING = /\n---[ \t]*(?![^\n])/;
const MISTYPED_CLOSING = /^[ \t]*(?:-{2,}|[–—]-*|\.\.\.)[ \t]*$(?=\n*(?:#|(?![^])))/m;
const LATE_OPENING = /^[ \t\uFEFF]*---(?=[ \t]*\n[ \t]*[\w-]+:)/m;
const HEADING_ABOVE_PROSE = /^#{1,6} .*\n+(?![\w-]+:|[ \t#\n])/m;
const HEADING_BESIDE_BLANK_LINE = /(?<=\n\n)#{1,6} .*|^#{1,6} .*(?=\n\n)/m;
const TOP_LEVEL_KEY = /^[^\s#:-][^\n:]*:(?!\S)/gm;
const MORE_KEYS = /^\s*(?:---\s*)?(?:#.*\n[ \t]*)*[a-z][\w-]*:(?!\S)/;

/** Where the two `---` lines divide a file. */
export interface Fences {
  inside: Span;
  bodyStart: number;
}

export function findFences(source: Source): Fences | undefined {
  const opening = source.find(OPENING);
  const closing = opening && source.find(CLOSING, { start: opening.end, end: source.text.length });
  if (!opening || !closing) return undefined;
  const inside = { start: opening.end + 1, end: closing.start + 1 };
  return { inside, bodyStart: Math.min(closing.end + 1, source.text.length) };
}

/** Where the frontmatter was meant to end: after any keys that follow a stray `---`, or else at the file's end. */
export function intendedEnd(source: Source): number {
  const { length } = source.text;
  let end = findFences(source)?.bodyStart ?? length;
  for (;;) {
    const keys = source.find(MORE_KEYS, { start: end, end: length });
    if (!keys) return end;
    const rest = { start: keys.end, end: length };
    end = (source.find(CLOSING, rest) ?? source.find(HEADING_BESIDE_BLANK_LINE, rest))?.end ?? length;
  }
}

export function readFrontmatter(source: Source, rules: FileRules): Parsed {
  const inside = findFences(source)?.inside;
  if (!inside) throw new ReadError(mergeConflict(source, source.lineAt(0)) ?? missingFence(source));
  if (isLargerThan(MAX_BYTES, source.slice(inside))) {
    const help = "move long text below the closing ---";
    throw new ReadError({ span: source.lineAt(0), problem: "the frontmatter is over 256 KiB", help }, LIMIT);
  }
  if (isClosedByTheBody(source, inside)) throw new ReadError(unclosed(source));
  const parsed = readInside(source, inside, rules);
  if (parsed.data === null) {
    const help = "put its keys between the two --- lines";
    throw new ReadError({ span: source.lineAt(0), problem: "the frontmatter is empty", help });
  }
  if (rules.frontmatterList && Array.isArray(parsed.data) && parsed.data.length > 0) {
    return { ...parsed, hasRecords: true };
  }
  if (isMap(parsed.data)) return parsed;
  const help = "write each field as key: value, with a space after the colon";
  throw new ReadError({ span: source.trimmed(inside), problem: "the frontmatter is not a mapping", help });
}

function readInside(source: Source, inside: Span, rules: FileRules): Parsed {
  try {
    return readYaml(source, inside, rules);
  } catch (error) {
    // A rule in the body may have acted as the closing fence, so that prose was read as YAML.
    const heading = source.find(HEADING_ABOVE_PROSE, inside);
    const isInProse = error instanceof ReadError && heading && error.finding.span.start >= heading.start;
    throw isInProse ? new ReadError(unclosed(source)) : error;
  }
}

/** Whether the closing fence is missing, and the top of the body, such as `# Title` and `Goal: ...`, reads as YAML. */
function isClosedByTheBody(source: Source, inside: Span): boolean {
  const keys = [...source.slice(inside).matchAll(TOP_LEVEL_KEY)];
  const lastKey = keys.at(-1);
  const lastRealKey = keys.findLast((key) => !/^\p{Lu}/u.test(key[0]));
  if (!lastKey || !lastRealKey) return false;
  const between = { start: inside.start + lastRealKey.index, end: inside.start + lastKey.index };
  return source.find(HEADING_BESIDE_BLANK_LINE, between) !== undefined;
}

function unclosed(source: Source): Explanation {
  const fence = source.find(MISTYPED_CLOSING, { start: source.lineAt(0).end, end: source.text.length });
  const bodyStart = source.find(HEADING_ABOVE_PROSE)?.start ?? source.text.length;
  if (fence && fence.start < bodyStart && source.slice(fence).trimEnd() !== "---") {
    return { span: fence, problem: "this line does not close the frontmatter", help: "write --- and nothing else" };
  }
  const help = "add a line with only --- after its last key";
  return { span: source.lineAt(0), problem: "the frontmatter is never closed", help };
}

function missingFence(source: Source): Explanation {
  const firstLine = source.lineAt(0);
  if (OPENING.test(source.text)) return unclosed(source);
  const lateOpening = source.find(LATE_OPENING);
  if (lateOpening?.start !== 0 && /^(?:-{2,}|[–—]|\+\+\+|___|[^\w\n#`]+\n[\w-]+:)/.test(source.text)) {
    const help = "write --- and nothing else, and YAML below it";
    return { span: firstLine, problem: "this line does not open the frontmatter", help };
  }
  if (lateOpening) {
    const help = "delete what comes before this ---, or move it below the frontmatter";
    return { span: source.trimmed(lateOpening), problem: "the frontmatter must start on line 1, column 1", help };
  }
  const help = "start the file with ---, its keys, and another ---";
  return { span: firstLine, problem: "no --- opens the frontmatter", help };
}
