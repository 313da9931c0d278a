// A mistake at a place in a file.

import type { DataPath } from "../problems.js";
import type { Reporting, Severity } from "./rules.js";
import type { Span } from "./source.js";

export interface Finding {
  /** The id of the rule in advisorlint. */
  rule: string;
  severity: Severity;
  /** Empty for a mistake in the syntax. */
  path: DataPath;
  span: Span;
  message: string;
}

/** What is wrong, and what to do. */
export interface Explanation {
  span: Span;
  problem: string;
  help: string;
}

export const SYNTAX: Reporting = { rule: "syntax", severity: "error" };
export const LIMIT: Reporting = { rule: "limit", severity: "error" };

export function finding(reporting: Reporting, { span, problem, help }: Explanation, path: DataPath = []): Finding {
  const { rule, severity, effect } = reporting;
  const message = effect ? `${problem}, ${effect}; ${help}` : `${problem}; ${help}`;
  return { rule, severity, path, span, message };
}

/** A mistake that leaves a file without data. */
export class ReadError extends Error {
  readonly finding: Finding;

  constructor(explanation: Explanation, reporting = SYNTAX) {
    super(explanation.problem);
    this.finding = finding(reporting, explanation);
  }
}
