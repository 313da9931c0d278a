// Reads a file that has one record on each line.

import { type Finding, finding, ReadError, SYNTAX } from "../findings.js";
import type { Source } from "../source.js";
import { type Parsed, Positions } from "./parsed.js";

const END_OF_TEXT = /(?<![^\S\uFEFF])[^\S\uFEFF]*$/; // `trimEnd` would also remove a byte-order mark.

export interface LineGrammar {
  /** Its named groups are the keys of a record. */
  pattern: string;
  /** The pattern in words. */
  shape: string;
  mayBeEmpty: boolean;
}

/** A line that does not match is an error, and the other lines are still read. */
export function readLines(source: Source, { pattern, shape, mayBeEmpty }: LineGrammar): Parsed {
  if (source.text.trim() === "" && !mayBeEmpty) {
    throw new ReadError({
      span: source.lineAt(0),
      problem: "the file is empty",
      help: `write a line such as ${shape}`,
    });
  }
  const grammar = new RegExp(pattern, "dsu");
  const records: unknown[] = [];
  const positions = new Positions();
  const findings: Finding[] = [];
  for (const { 0: text, index: start } of source.text.matchAll(/[^\n]+/g)) {
    const line = text.slice(0, text.search(END_OF_TEXT));
    if (line === "") continue;
    const span = { start, end: start + line.length };
    const match = grammar.exec(line);
    if (!match) {
      const help = `write ${shape} with nothing before or after it`;
      findings.push(finding(SYNTAX, { span, problem: "this line does not have the required shape", help }));
      continue;
    }
    const index = String(records.length);
    records.push({ ...match.groups });
    positions.set([index], { value: span });
    for (const [key, range] of Object.entries(match.indices?.groups ?? {})) {
      if (range) positions.set([index, key], { value: { start: start + range[0], end: start + range[1] } });
    }
  }
  return { data: records, hasRecords: true, positions, findings };
}
