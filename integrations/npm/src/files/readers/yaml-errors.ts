// Turns the YAML parser's error into one on the line that the author must change.
// The parser's own words are not used, as they may quote a private file.

import type { Explanation } from "../findings.js";
import type { Source, Span } from "../source.js";
import type { YAMLError } from "./libraries.js";
import { pastedText, previousCharacter } from "./parsed.js";
import { type Statement, splitStatements } from "./yaml-statements.js";

const CONTROL_CHARACTER = /[\0-\x08\x0B-\x1F\x7F-\x84\x86-\x9F\uFFFE\uFFFF\p{Surrogate}]/u;
const SPECIAL_SPACE = /(?:\w[\w.-]*:|"[^"\n]*":|'[^'\n]*':|-)[\u00A0\u2000-\u200B\u202F\u205F\u3000]/y;
const QUOTED = /^(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')/s;
const COLON = /:(?!\S)/;
const BODY_START = /\n[ \t]*(?:#|--)/;
const CLOSER = /^[\]}]$/;
const PROSE_KEY = /^(?:description|when_to_use):[ \t]+[^"'[{]/;

/** The statement in which the parser stopped, and those around it. */
interface Surroundings {
  earlier: Statement | undefined;
  above: Statement | undefined;
  current: Statement;
  following: Statement | undefined;
}

export function needsQuotes(span: Span, problem: string): Explanation {
  return { span, problem, help: "put the whole value in double quotes" };
}

export function controlCharacter(source: Source, region: Span): Explanation | undefined {
  const span = source.find(CONTROL_CHARACTER, region);
  return span && { span, problem: "YAML does not allow this control character", help: "delete it" };
}

/** For a key or a dash at this offset that has a no-break space after it, as web pages write it. */
export function specialSpace(source: Source, offset: number): Explanation | undefined {
  SPECIAL_SPACE.lastIndex = offset;
  if (!SPECIAL_SPACE.test(source.text)) return undefined;
  const problem = "a no-break or other special space follows the colon or hyphen, so YAML reads this as text";
  return { span: { start: offset, end: SPECIAL_SPACE.lastIndex }, problem, help: "type an ordinary space" };
}

/** `offset` is where in the file the error starts. */
export function explainYaml(source: Source, region: Span, error: YAMLError, offset: number): Explanation {
  const start = source.find(/\S/, { start: offset, end: region.end })?.start ?? region.end - 1;
  const rest = source.restOfLine(start);
  switch (error.code) {
    case "TAB_AS_INDENT":
      return indentedWithTab(source.lineAt(offset));
    case "BAD_DQ_ESCAPE": {
      const problem = "a backslash in double quotes starts an escape, and this one is not known";
      return { span: rest, problem, help: "write it as \\\\, or use single quotes" };
    }
    case "TAG_RESOLVE_FAILED":
    case "BAD_COLLECTION_TYPE":
      return needsQuotes(rest, "YAML reads a leading ! as a tag, and this one is not supported");
    case "BAD_SCALAR_START":
      return (
        pastedText(source, start) ??
        needsQuotes(rest, "a value cannot start with this character unless it is in quotes")
      );
    default:
      return (
        interruptedValue(source, region, error, rest) ??
        explainStructure(source, region, error, rest) ??
        needsQuotes(rest, "YAML cannot read this")
      );
  }
}

/** For a value of several lines, where a line above `rest` or the white space before it is the cause. */
function interruptedValue(source: Source, region: Span, error: YAMLError, rest: Span): Explanation | undefined {
  const line = source.lineAt(rest.start);
  if (/^ *\t/.test(source.slice(line))) return indentedWithTab(line);
  const textAbove = previousCharacter(source, line.start);
  if (error.message.includes("more-indented leading empty lines")) {
    const indent = rest.start - line.start;
    const span = source.find(new RegExp(`(?<=\\n) {${indent + 1},}`), { start: textAbove.end, end: line.start });
    const problem = "this blank line has more spaces than the text below it, so YAML cannot read that text";
    return span && { span, problem, help: "delete the line, or its spaces" };
  }
  const tabAbove = source.find(/(?<=\n)\t/, { start: textAbove.end, end: line.start });
  return tabAbove && tabAbove.start > region.start ? indentedWithTab(source.lineAt(tabAbove.start)) : undefined;
}

function indentedWithTab(line: Span): Explanation {
  return { span: line, problem: "this line is indented with a tab", help: "indent with spaces" };
}

function explainStructure(source: Source, region: Span, error: YAMLError, rest: Span): Explanation | undefined {
  const statements = splitStatements(source, region);
  const index = statements.findLastIndex(({ firstLine }) => firstLine.start <= rest.start);
  const around = surroundings(statements, index);
  if (!around) return undefined;
  if (!around.current.hasKeyOrDash) return strayLine(source, around);
  const comment = commentAbove(source, around.current, rest);
  if (comment) return comment;
  // For these the parser points at the start of what it took for a key, and the colon may be lines below.
  if (/^(?:Nested mappings|Implicit keys)/.test(error.message)) {
    const colon = source.find(COLON, { start: rest.start, end: around.current.value?.end ?? rest.end });
    if (colon) return needsQuotes(colon, "a colon and a space in an unquoted value start a new key");
    const next = surroundings(statements, index + 1);
    return next && unexpectedStatement(source, next);
  }
  if (rest.start === around.current.firstLine.start) return unexpectedStatement(source, around);
  return indentedTooFar(source, around) ?? invalidValue(source, around.current);
}

/** A comment line ends an unquoted value or a block. */
function commentAbove(source: Source, { firstLine }: Statement, rest: Span): Explanation | undefined {
  const lineAbove = source.trimmed(source.lineAt(previousCharacter(source, rest.start).start));
  if (lineAbove.start <= firstLine.end || !source.slice(lineAbove).startsWith("#")) return undefined;
  const problem = "this # starts a comment, so the value cannot go on below it";
  return { span: lineAbove, problem, help: "write | after the colon, and indent the whole text below it" };
}

function surroundings(statements: Statement[], index: number): Surroundings | undefined {
  const [earlier, above, current, following] = [-2, -1, 0, 1].map((distance) => statements[index + distance]);
  return current && { earlier, above, current, following };
}

function unexpectedStatement(source: Source, around: Surroundings): Explanation {
  const { above, current } = around;
  if (!current.hasKeyOrDash) return strayLine(source, around);
  if (above && !above.hasKeyOrDash && !CLOSER.test(source.slice(above.firstLine))) {
    return invalidLine(source, above.firstLine);
  }
  return indentedTooFar(source, around) ?? misaligned(around);
}

/** A line that is neither a key nor a list item. */
function strayLine(source: Source, { above, current, following }: Surroundings): Explanation {
  if (above?.value && CLOSER.test(source.slice(current.firstLine))) {
    return invalidValue(source, above) ?? invalidLine(source, current.firstLine);
  }
  const isProse = above && PROSE_KEY.test(source.slice(above.firstLine)) && above.indent === 0;
  const runsOn = isProse && following && !following.hasKeyOrDash;
  // After a heading or a damaged fence, the lines are the Markdown body.
  if (runsOn && above.value && !source.find(BODY_START, { start: above.firstLine.end, end: current.firstLine.end })) {
    const help = "write | after the colon, and the whole text below it, indented";
    return { span: above.value, problem: "this text runs on below without indentation", help };
  }
  return invalidLine(source, current.firstLine);
}

function invalidLine(source: Source, span: Span): Explanation {
  const problem = "this line is neither a key nor part of the value above";
  const help = "if it continues that value, indent it further; if it is a key, put a colon and a space after it";
  return specialSpace(source, span.start) ?? { span, problem, help };
}

function invalidValue(source: Source, { value }: Statement): Explanation | undefined {
  if (value && /^[[{]/.test(source.slice(value))) {
    const help = "separate its items with commas and quote each one, or put the whole value in double quotes for text";
    return { span: value, problem: "YAML reads this as a list or a map, and it is not a valid one", help };
  }
  const quoted = value && source.find(QUOTED, value);
  if (!quoted || quoted.end === value.end) return undefined;
  const span = { start: quoted.end - 1, end: value.end };
  return { span, problem: "the quotes end here, but the value goes on", help: "quote the whole value" };
}

/** Of a line that has a value and one that is indented under it, reports the one that is unlike its neighbours. */
function indentedTooFar(source: Source, around: Surroundings): Explanation | undefined {
  const { earlier, above, current, following } = around;
  if (!above?.value || current.indent <= above.column || /^[&#]/.test(source.slice(above.value))) return undefined;
  // The "value" on a line of its own is the next key, which has lost its colon.
  if (above.value.start > above.firstLine.end) return invalidLine(source, source.restOfLine(above.value.start));
  if (earlier?.value && earlier.indent === current.indent) return moved(above);
  const isFirstChild = earlier && earlier.indent < above.indent;
  if (earlier && !earlier.value && (!isFirstChild || following?.indent === current.indent)) return moved(above);
  const help = "line it up with those beside it; if it continues the value above, put that value in quotes";
  return { span: current.firstLine, problem: "this line is indented under a line that already has a value", help };
}

/** A block's first line sets its indentation, but the next lines can show that the first is wrong. */
function misaligned({ earlier, above, current, following }: Surroundings): Explanation {
  const isSecondChild = earlier && !earlier.value && earlier.indent < current.indent;
  const firstLineIsWrong = earlier ? isSecondChild && following?.indent === current.indent : current.indent === 0;
  if (firstLineIsWrong && above && above.indent !== current.indent) return moved(above);
  const problem = "this line does not line up with the keys or items around it";
  return { span: current.firstLine, problem, help: "give it the same indentation" };
}

function moved({ firstLine }: Statement): Explanation {
  return {
    span: firstLine,
    problem: "this line does not line up with the one below",
    help: "give both the same indentation",
  };
}
