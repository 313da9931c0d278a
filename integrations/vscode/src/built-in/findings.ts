// The findings of the schemas in the open files.

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { check } from "#schemas/files/check.js";
import type { AdvisorFile } from "#schemas/files/detect.js";
import type { Finding } from "#schemas/files/findings.js";
import type { Waiver } from "#schemas/files/rules.js";
import type { Source } from "#schemas/files/source.js";
import { fileRules } from "#schemas/generated/file-rules.js";
import { fromPointer } from "#schemas/problems.js";
import type { ParseOptions } from "#schemas/results.js";
import { childOf, isMap } from "#schemas/values.js";
import { readAdvisor } from "../advisors";
import { findConfiguration, readTomlFile } from "../disk";

const PAUSE_MILLISECONDS = 150;
const SEVERITIES = { error: vscode.DiagnosticSeverity.Error, warning: vscode.DiagnosticSeverity.Warning };

export function showFindings(output: vscode.OutputChannel): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("advisorlint-built-in");
  const waiting = new Set<vscode.TextDocument>();
  let timer: NodeJS.Timeout | undefined;

  const checkWaiting = () => {
    const documents = [...waiting];
    waiting.clear();
    for (const document of documents.filter(({ isClosed }) => !isClosed)) {
      const file = readAdvisor(document);
      const findings = file && findingsOf(file, document.uri.fsPath, output);
      collection.set(document.uri, file && findings?.map((finding) => toDiagnostic(finding, file.source)));
    }
  };
  const checkSoon = (documents: readonly vscode.TextDocument[]) => {
    const files = documents.filter(({ uri }) => uri.scheme === "file");
    if (files.length > 0) {
      files.forEach((document) => waiting.add(document));
      clearTimeout(timer);
      timer = setTimeout(checkWaiting, PAUSE_MILLISECONDS);
    }
  };

  checkSoon(vscode.workspace.textDocuments);
  return vscode.Disposable.from(
    collection,
    new vscode.Disposable(() => clearTimeout(timer)),
    vscode.workspace.onDidOpenTextDocument((document) => checkSoon([document])),
    vscode.workspace.onDidChangeTextDocument(({ document }) => checkSoon([document])),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => collection.delete(uri)),
    // The configuration, or a file that decides the format, may have changed meanwhile.
    vscode.workspace.onDidSaveTextDocument(() => checkSoon(vscode.workspace.textDocuments)),
    vscode.window.onDidChangeActiveTextEditor((editor) => checkSoon(editor ? [editor.document] : [])),
  );
}

function findingsOf(file: AdvisorFile, filePath: string, output: vscode.OutputChannel): Finding[] {
  const waivedKeys = fileRules[file.format].waivers.flatMap((waiver) =>
    isWaived(waiver, filePath) ? waiver.keys : [],
  );
  const configured = childOf(findConfiguration(path.dirname(filePath)), "extra-values");
  try {
    return check(file, { waivedKeys, extraValues: configured as ParseOptions["extraValues"] }).findings;
  } catch (error) {
    if (!(error instanceof RangeError)) {
      throw error;
    }
    output.appendLine(`The configuration is not used for ${filePath}: ${error.message}`);
    return check(file, { waivedKeys }).findings;
  }
}

/** Whether the waiver's file has the path of this one in its field. */
function isWaived({ file, field, beside }: Waiver, filePath: string): boolean {
  const otherFile = path.resolve(path.dirname(filePath), file);
  const segments = fromPointer(field);
  let holders = [readTomlFile(otherFile)];
  for (const segment of segments.slice(0, -1)) {
    holders = holders.filter(isMap).flatMap((map) => (segment === "*" ? Object.values(map) : [childOf(map, segment)]));
  }
  return holders.some((holder) => {
    const written = childOf(holder, segments.at(-1) ?? "");
    if (typeof written !== "string" || (beside && childOf(holder, beside) === undefined)) {
      return false;
    }
    const expanded = written.replace(/^~(?=[\\/])/, () => os.homedir());
    return path.relative(path.resolve(path.dirname(otherFile), expanded), filePath) === "";
  });
}

function toDiagnostic({ rule, severity, span, message }: Finding, source: Source): vscode.Diagnostic {
  const position = (offset: number) =>
    new vscode.Position(source.lineNumber(offset) - 1, offset - source.lineAt(offset).start);
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(position(span.start), position(span.end)),
    message,
    SEVERITIES[severity],
  );
  diagnostic.source = "advisorlint";
  diagnostic.code = rule;
  return diagnostic;
}
