// Which documents are advisors, and whether a project has any.

import * as fs from "node:fs";
import * as path from "node:path";
import * as vscode from "vscode";
import { type AdvisorFile, detect, formatsForPath } from "#schemas/files/detect.js";
import { matchesAny } from "#schemas/files/globs.js";
import { Source } from "#schemas/files/source.js";
import { formats } from "#schemas/generated/catalogue.js";
import { fileRules } from "#schemas/generated/file-rules.js";
import { findConfiguration } from "./disk";

// Without a folder, a glob for misplaced files would match in any project.
const MISPLACED_GLOBS = Object.values(fileRules).flatMap((rules) =>
  rules.misplacedFiles.filter((glob) => glob.includes("/")),
);
const FORMAT_GLOBS = Object.values(formats).flatMap(({ files }) => [
  ...files,
  ...files.map((glob) => glob.toLowerCase()),
]);
const GLOBS = [...new Set(["advisorlint.toml", ...FORMAT_GLOBS, ...MISPLACED_GLOBS])];

/** The document, read in its format, or undefined if it is in none of the bundled ones. */
export function readAdvisor(document: vscode.TextDocument): AdvisorFile | undefined {
  const file = withSlashes(document.uri.fsPath);
  if (document.uri.scheme !== "file" || formatsForPath(file).length === 0) {
    return undefined;
  }
  return detect(file, new Source(document.getText()), fs.existsSync);
}

/** Calls back once, when the window first has a file that may be an advisor, or a configuration. */
export function whenThereAreAdvisors(callback: () => void): vscode.Disposable {
  const pattern = `{${GLOBS.map((glob) => `**/${glob}`).join(",")}}`;
  const watcher = vscode.workspace.createFileSystemWatcher(pattern, false, true, true);
  let isWaiting = true;
  const stopWaiting = () => {
    isWaiting = false;
    listeners.dispose();
  };
  const onFound = () => {
    if (isWaiting) {
      stopWaiting();
      callback();
    }
  };
  const considerDocument = ({ uri }: vscode.TextDocument) => {
    if (uri.scheme === "file" && mayBeAdvisor(uri.fsPath)) {
      onFound();
    }
  };
  const searchFolders = async () => {
    const isConfigured = vscode.workspace.workspaceFolders?.some(({ uri }) => findConfiguration(uri.fsPath));
    if (isConfigured || (await vscode.workspace.findFiles(pattern, "**/node_modules/**", 1)).length > 0) {
      onFound();
    }
  };
  const listeners = vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(onFound),
    vscode.workspace.onDidOpenTextDocument(considerDocument),
    vscode.workspace.onDidChangeWorkspaceFolders(searchFolders),
  );
  vscode.workspace.textDocuments.forEach(considerDocument);
  if (isWaiting) {
    void searchFolders();
  }
  return new vscode.Disposable(stopWaiting);
}

/** Under a configuration, a file of any name may be in one of the user's own formats. */
function mayBeAdvisor(file: string): boolean {
  return matchesAny(withSlashes(file), GLOBS, { anyCase: true }) || findConfiguration(path.dirname(file)) !== undefined;
}

function withSlashes(file: string): string {
  return file.replaceAll(path.sep, "/");
}
