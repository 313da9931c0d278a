// Applying one format's schema to some data. `parse` and `parseFile` share this.

import { complete } from "./complete.js";
import type { Definition } from "./definitions.js";
import { Document, LimitError } from "./document.js";
import { type ExtraValues, extraValuesOf } from "./extra-values.js";
import { describeCollisions, describeErrors } from "./messages.js";
import { type Problem, toPointer } from "./problems.js";
import type { ParseOptions, ParseResult } from "./results.js";
import { schemaErrors } from "./schema-errors.js";
import { Shape } from "./shape.js";

export function parseAs<Data>(definition: Definition, input: unknown, options: ParseOptions = {}): ParseResult<Data> {
  const extraValues = extraValuesOf(definition, options);
  let document: Document;
  try {
    document = new Document(input, definition);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { ok: false, errors: [{ pointer: "", message: error.message }] };
  }
  const invalid = schemaProblems(document, definition, extraValues);
  const { data, notJson } = complete(document, Shape.of(definition.schema));
  const problems = firstOfEachSubject([...describeCollisions(document), ...invalid, ...notJson]);
  const errors = problems.map(({ path, message }) => ({ pointer: toPointer(path), message }));
  return errors.length > 0 ? { ok: false, errors } : { ok: true, data: data as Data };
}

/** One problem for each mistake. */
export function schemaProblems(document: Document, definition: Definition, extraValues: ExtraValues): Problem[] {
  const errors = schemaErrors(definition.validate, document.data, extraValues);
  return firstOfEachSubject(describeErrors(errors, document, Shape.of(definition.schema)));
}

function firstOfEachSubject(problems: Problem[]): Problem[] {
  const bySubject = new Map<string, Problem>();
  for (const problem of problems) {
    const subject = toPointer(problem.subject);
    if (!bySubject.has(subject)) bySubject.set(subject, problem);
  }
  return [...bySubject.values()];
}
