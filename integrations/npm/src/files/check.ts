// Applies a format's schema to a file that has been read, and finds the place of each mistake.

import { complete } from "../complete.js";
import { Document, LimitError } from "../document.js";
import { type ExtraValues, extraValuesOf } from "../extra-values.js";
import { definitions } from "../generated/catalogue.js";
import { fileRules } from "../generated/file-rules.js";
import type { DataPath } from "../problems.js";
import type { ParseOptions } from "../results.js";
import { Shape } from "../shape.js";
import { schemaProblems } from "../validation.js";
import type { AdvisorFile } from "./detect.js";
import { type Finding, finding, ReadError } from "./findings.js";
import { KeyChecker } from "./keys.js";
import { type Parsed, tooDeep } from "./readers/parsed.js";

const ROOT_NAMES: Record<string, string> = { frontmatter: "the frontmatter" };
const RECORD_NAMES: Record<string, string> = { frontmatter: "the item", lines: "the line" };

export interface CheckOptions extends ParseOptions {
  /** Required top-level keys that this file does without. */
  waivedKeys?: readonly string[];
}

export interface Checked {
  /** It is valid if no finding is an error. */
  data: unknown;
  /** In the order of the file. */
  findings: Finding[];
}

export function check(file: AdvisorFile, options: CheckOptions): Checked {
  const { format, parsed } = file;
  const extraValues = extraValuesOf(definitions[format], options);
  if (parsed instanceof ReadError) return { data: undefined, findings: [parsed.finding] };
  const checker = new RecordChecker(file, parsed, extraValues, options.waivedKeys ?? []);
  let records: Checked[];
  try {
    records = parsed.hasRecords
      ? (parsed.data as unknown[]).map((record, index) => checker.check(record, [String(index)]))
      : [checker.check(parsed.data, [])];
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { data: undefined, findings: [tooDeep(file.source.lineAt(0)).finding] }; // Through aliases.
  }
  const findings = [...parsed.findings, ...records.flatMap((record) => record.findings)];
  findings.sort((first, second) => first.span.start - second.span.start);
  return { data: parsed.hasRecords ? records.map((record) => record.data) : records[0]?.data, findings };
}

class RecordChecker {
  constructor(
    private readonly file: AdvisorFile,
    private readonly parsed: Parsed,
    private readonly extraValues: ExtraValues,
    private readonly waivedKeys: readonly string[],
  ) {}

  /** `base` is the path of the record in the file's data. */
  check(record: unknown, base: DataPath): Checked {
    const { file, parsed, extraValues } = this;
    const definition = definitions[file.format];
    const rootName = (parsed.hasRecords ? RECORD_NAMES : ROOT_NAMES)[definition.info.syntax] ?? "the file";
    const document = new Document(record, definition, rootName);
    const spanOf = (writtenPath: DataPath, options: { marksKey: boolean }) =>
      parsed.positions.span([...base, ...writtenPath], options) ?? file.source.lineAt(0);
    const pathInFile = (path: DataPath) => [...base, ...document.publicPath(path)];

    const [collision] = document.collisions;
    if (collision) {
      const span = spanOf([...document.writtenPath(collision.path.slice(0, -1)), collision.writtenKey], {
        marksKey: true,
      });
      const problem = `this is the same key as ${document.name(collision.path)}`;
      return { data: undefined, findings: [new ReadError({ span, problem, help: "keep one, in snake_case" }).finding] };
    }

    const problems = schemaProblems(document, definition, extraValues);
    const findings: Finding[] = [];
    for (const { path, subject, message, marksKey = false } of problems) {
      const isWaived = path.length === 0 && this.waivedKeys.some((key) => key === subject[0]);
      const span = spanOf(document.writtenPath(path), { marksKey });
      if (!isWaived) findings.push({ rule: "schema", severity: "error", path: pathInFile(path), span, message });
    }
    const keyChecker = new KeyChecker(document, definition, fileRules[file.format], extraValues);
    for (const { reporting, path, problem, help } of keyChecker.problems(problems)) {
      const span = spanOf(document.writtenPath(path), { marksKey: true });
      findings.push(finding(reporting, { span, problem, help }, pathInFile(path)));
    }
    return { data: complete(document, Shape.of(definition.schema)).data, findings };
  }
}
