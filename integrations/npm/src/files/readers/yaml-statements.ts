// Splits YAML that does not parse into keys and list items, as its author most likely meant them.

import type { Source, Span } from "../source.js";

const LINE = /^([ \t]*)((?:-(?:[ \t]+|$))*)((?:[\w<][\w.<-]*|"[^"]*"|'[^']*')[ \t]*:(?:[ \t]+|$))?/;
const SPACED_KEY = /^\w[\w ./-]{0,60}:(?!\S)/;

/** A key or a list item with the lines that continue its value, or a line that is neither. */
export interface Statement {
  /** Without its indentation. */
  firstLine: Span;
  indent: number;
  /** Of the key, or else of the dash. The further lines of the value lie to the right of it. */
  column: number;
  hasKeyOrDash: boolean;
  value: Span | undefined;
}

export function splitStatements(source: Source, region: Span): Statement[] {
  const statements: Statement[] = [];
  for (const { 0: text, index } of source.slice(region).matchAll(/[^\n]+/g)) {
    if (/^\s*(?:#|$)/.test(text)) continue;
    const line = readLine(text.trimEnd(), region.start + index);
    const above = statements.at(-1);
    if (above && continues(source, above, line)) {
      above.value = { start: (above.value ?? line.firstLine).start, end: line.firstLine.end };
    } else {
      statements.push(line);
    }
  }
  return statements;
}

function readLine(text: string, start: number): Statement {
  const [beforeValue = "", indent = "", dashes = "", key] = LINE.exec(text) ?? [];
  const end = start + text.length;
  return {
    firstLine: { start: start + indent.length, end },
    indent: indent.length,
    column: indent.length + (key ? dashes.length : 0),
    hasKeyOrDash: key !== undefined || dashes !== "",
    value: beforeValue.length < text.length ? { start: start + beforeValue.length, end } : undefined,
  };
}

function continues(source: Source, statement: Statement, line: Statement): boolean {
  if (!statement.hasKeyOrDash || line.indent <= statement.column) return false;
  const value = statement.value ? source.slice(statement.value) : "";
  if (/^(?:[&#]|$)/.test(value)) return !line.hasKeyOrDash && !SPACED_KEY.test(source.slice(line.firstLine));
  const isBlockScalar = /^[|>]/.test(value);
  const hasOpenBracket = /^[[{]/.test(value) && !"]}".includes(value.slice(-1));
  return !line.hasKeyOrDash || isBlockScalar || hasOpenBracket;
}
