// Reads JSON. A repeated key is an error, and its last value counts, as it does in other programs.

import type { DataPath } from "../../problems.js";
import { type Explanation, type Finding, finding, ReadError, SYNTAX } from "../findings.js";
import type { Source, Span } from "../source.js";
import { type JsonError, type JsonNode, parseTree, printParseErrorCode } from "./libraries.js";
import {
  emptyMap,
  mergeConflict,
  neverClosed,
  type Parsed,
  Positions,
  pastedText,
  previousCharacter,
  repeatedKey,
} from "./parsed.js";

export function readJson(source: Source): Parsed {
  const errors: JsonError[] = [];
  const root = parseTree(source.text, errors, { disallowComments: true });
  const [error] = errors;
  if (!root || error) throw new ReadError(mergeConflict(source) ?? explain(source, error));
  const positions = new Positions();
  const findings: Finding[] = [];

  function build(node: JsonNode, path: DataPath, key?: Span): unknown {
    positions.set(path, { key, value: spanOf(node) });
    if (node.type === "array") return node.children?.map((item, index) => build(item, [...path, String(index)]));
    if (node.type === "object") return buildMap(node, path);
    const written = source.slice(spanOf(node));
    return /^-?\d+$/.test(written) ? BigInt(written) : node.value;
  }

  function buildMap(node: JsonNode, path: DataPath): unknown {
    const map = emptyMap();
    const firstSpans = new Map<string, Span>();
    for (const { children: [key, value] = [] } of node.children ?? []) {
      if (!key || !value) continue;
      const first = firstSpans.get(key.value);
      if (first) findings.push(finding(SYNTAX, repeatedKey(source, first, spanOf(key))));
      else firstSpans.set(key.value, spanOf(key));
      map[key.value] = build(value, [...path, key.value], spanOf(key));
    }
    return map;
  }

  return { data: build(root, []), hasRecords: false, positions, findings };
}

function spanOf({ offset, length }: { offset: number; length: number }): Span {
  return { start: offset, end: offset + length };
}

function explain(source: Source, error: JsonError | undefined): Explanation {
  if (!error || source.text.trim() === "") {
    return { span: source.lineAt(0), problem: "the file is empty", help: "put its keys between { and }" };
  }
  const span = source.restOfLine(error.offset);
  const previous = previousCharacter(source, error.offset);
  const code = printParseErrorCode(error.error);
  const next = source.text.charAt(error.offset);
  if (source.slice(previous) === "," && (next === "]" || next === "}")) {
    return { span: previous, problem: `JSON does not allow a trailing comma before ${next}`, help: "delete the comma" };
  }
  const pasted = pastedText(source, error.offset);
  if (pasted) return pasted;
  const unclosed = unclosedBracket(source, error.offset);
  if (unclosed !== undefined) return neverClosed(source, unclosed);
  switch (code) {
    case "CommaExpected":
      return { span: previous, problem: "a comma is missing after this value", help: "separate values with commas" };
    case "ColonExpected":
      return { span, problem: "a key needs a colon and then a value", help: 'write "key": value' };
    case "InvalidCommentToken":
    case "UnexpectedEndOfComment":
      return { span, problem: "JSON does not allow comments", help: "delete the comment" };
    case "UnexpectedEndOfString":
      return neverClosed(source, error.offset);
    case "InvalidEscapeCharacter":
    case "InvalidUnicode":
      return { span, problem: "a backslash starts an escape, and this one is not known", help: "write it as \\\\" };
    case "InvalidCharacter":
      return { span, problem: "JSON does not allow a tab or a control character in text", help: "write a tab as \\t" };
    case "EndOfFileExpected":
      return { span, problem: "the JSON value has ended before this text", help: "look above for a } or ] too many" };
    default:
      return { span, problem: "this is not valid JSON", help: 'write "key": value, with text in double quotes' };
  }
}

/** The offset of a bracket that is still open at the end of the file, or at something that cannot stand in it. */
function unclosedBracket(source: Source, stop: number): number | undefined {
  const openers: number[] = [];
  for (const token of source.text.slice(0, stop).matchAll(/"(?:[^"\\\n]|\\.)*"|[[\]{}]/g)) {
    if (token[0] === "[" || token[0] === "{") openers.push(token.index);
    if (token[0] === "]" || token[0] === "}") openers.pop();
  }
  const opening = openers.at(-1);
  if (opening === undefined) return undefined;
  const misfits = source.text[opening] === "[" ? ["", "}", ":"] : ["", "]"];
  return misfits.includes(source.text.charAt(stop)) ? opening : undefined;
}
