// Telling the user how to get the server.

import * as vscode from "vscode";
import { configuredPath } from "./executable";

/** The globs of the bundled formats, which the build takes from their manifests. */
declare const ADVISOR_GLOBS: string[];

const IS_MUTED = "isMissingServerMuted";
const OPEN_SETTING = "Open Setting";
const MUTE = "Don't Show Again";

/** The extension starts in every window, so it stays quiet until it sees a file that it would have checked. */
export function explainAtFirstAdvisorFile(context: vscode.ExtensionContext): vscode.Disposable {
  const selector = ADVISOR_GLOBS.map((glob) => ({ scheme: "file", pattern: `**/${glob}` }));
  let isDone = context.globalState.get(IS_MUTED, false);
  const consider = (document: vscode.TextDocument) => {
    if (!isDone && vscode.languages.match(selector, document)) {
      isDone = true;
      void explainMissingServer(context);
    }
  };
  vscode.workspace.textDocuments.forEach(consider);
  return vscode.workspace.onDidOpenTextDocument(consider);
}

export async function explainMissingServer(context: vscode.ExtensionContext): Promise<void> {
  const problem = configuredPath()
    ? "The setting advisorlint.path names no program that can be run."
    : 'advisorlint was not found. Run "pip install ." in a clone of it, and then "advisorlint: Restart Server".';
  const restriction = vscode.workspace.isTrusted ? "" : " A program in this workspace is used only once you trust it.";
  const choice = await vscode.window.showWarningMessage(problem + restriction, OPEN_SETTING, MUTE);
  if (choice === OPEN_SETTING) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "advisorlint.path");
  } else if (choice === MUTE) {
    await context.globalState.update(IS_MUTED, true);
  }
}
