// Turns the TOML parser's error into one on the line that the author must change.

import type { Explanation } from "../findings.js";
import type { Source, Span } from "../source.js";
import type { TomlError } from "./libraries.js";
import { neverClosed, pastedText } from "./parsed.js";

const TOKEN =
  /"""(?:[^\\]|\\.)*?"{3,5}|'''.*?'{3,5}|(?<open>"""|''')|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?<quote>["'])|#[^\n]*|[[\]{}]|[^\s"'#[\]{}]+/gs;
const STATEMENT = /^[ \t]*(?:[\w.-]+[ \t]*=|\[\[?[\w.-]+\]\]?[ \t]*(?:#.*)?$)/;
const BARE_VALUE = /(?<== ?)(?!true\b|false\b)[A-Za-z][^#"']*$/;
const VALID_FORMS = 'write key = "text", key = 0.5, key = ["a", "b"] or [table], one to a line';

export function explainToml(source: Source, error: TomlError): Explanation {
  const stop = Math.min(error.index, source.text.length);
  const span = source.restOfLine(stop);
  if (error.message.startsWith("Defining a key")) {
    return { span, problem: "this key or table is already defined above", help: "keep one of the two" };
  }
  const pasted = pastedText(source, stop);
  if (pasted) return pasted;
  const { unclosedQuote, openBrackets, lastToken } = scanUpTo(source, stop);
  if (unclosedQuote !== undefined) return neverClosed(source, unclosedQuote);
  const bracket = unclosedBracket(source, openBrackets, stop);
  if (bracket !== undefined) return neverClosed(source, bracket);
  if (error.message.startsWith("Expected comma")) {
    return { span: lastToken, problem: "a comma is missing after this item", help: "separate items with commas" };
  }
  const lacksValue = source.slice(lastToken).endsWith("=") && lastToken.end < source.lineAt(stop).start;
  if (lacksValue || /^(Unspecified values|The key, equals sign|Expected equal)/.test(error.message)) {
    const line = source.trimmed(source.lineAt(lastToken.start));
    return { span: line, problem: "a key needs = and then a value, on one line", help: VALID_FORMS };
  }
  const bareValue = source.find(BARE_VALUE, source.lineAt(stop));
  if (bareValue && bareValue.start <= stop) {
    return { span: bareValue, problem: "this value is not a number, true or false", help: "put text in quotes" };
  }
  const reason = error.message.charAt(0).toLowerCase() + error.message.slice(1);
  return { span, problem: `this is not valid TOML: ${reason}`, help: VALID_FORMS };
}

export function longestText(source: Source): Span {
  let longest = { start: 0, end: 0 };
  for (const { 0: token, index } of source.text.matchAll(TOKEN)) {
    const isText = /^["']/.test(token);
    if (isText && token.length > longest.end - longest.start) longest = { start: index, end: index + token.length };
  }
  return longest;
}

function scanUpTo(source: Source, stop: number): { unclosedQuote?: number; openBrackets: number[]; lastToken: Span } {
  const openBrackets: number[] = [];
  let lastToken = { start: 0, end: 0 };
  for (const { 0: text, index, groups } of source.text.matchAll(TOKEN)) {
    if (index >= stop) break;
    if (groups?.open || groups?.quote) return { unclosedQuote: index, openBrackets, lastToken };
    if (text === "[" || text === "{") openBrackets.push(index);
    if (text === "]" || text === "}") openBrackets.pop();
    if (!text.startsWith("#")) lastToken = { start: index, end: index + text.length };
  }
  return { openBrackets, lastToken };
}

/** A bracket above that is still open at the next key or header, or at the end of the file. */
function unclosedBracket(source: Source, openBrackets: number[], stop: number): number | undefined {
  const line = source.lineAt(stop);
  const openedAbove = openBrackets.findLast((offset) => offset < line.start);
  if (stop === source.text.length) return openedAbove ?? openBrackets.at(-1);
  return STATEMENT.test(source.slice(line)) ? openedAbove : undefined;
}
