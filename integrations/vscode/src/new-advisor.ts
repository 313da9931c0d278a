// The "New Advisor" command, which runs `advisorlint new`.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";

interface Template {
  id: string;
  title: string;
}

export async function newAdvisor(client: LanguageClient, executable: string): Promise<void> {
  if (!vscode.workspace.isTrusted || !vscode.workspace.workspaceFolders) {
    void vscode.window.showWarningMessage("Open a folder and trust it first. The new files are written there.");
    return;
  }
  const folders = vscode.workspace.workspaceFolders;
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  const format = folder && (await pickFormat(client, folder));
  const name = format && (await vscode.window.showInputBox({ prompt: "The advisor's name, in words or kebab-case" }));
  if (!folder || !format || !name) {
    return;
  }
  try {
    const { stdout } = await promisify(execFile)(executable, ["new", "--", format, name], { cwd: folder.uri.fsPath });
    const mainFile = /^wrote +(.+)$/m.exec(stdout);
    if (mainFile) {
      await vscode.window.showTextDocument(vscode.Uri.joinPath(folder.uri, mainFile[1]));
    }
  } catch (error) {
    // A notification would make a link of text in brackets, and a dialog does not.
    const detail = (error as { stderr?: string }).stderr || String(error);
    void vscode.window.showErrorMessage("The advisor was not created.", { modal: true, detail });
  }
}

async function pickFormat(client: LanguageClient, folder: vscode.WorkspaceFolder): Promise<string | undefined> {
  const templates = await client.sendRequest<Template[]>("advisorlint/templates", { uri: folder.uri.toString() });
  const items = templates.map(({ id, title }) => ({ label: title || id, description: id }));
  const picked = await vscode.window.showQuickPick(items, { placeHolder: "Format", matchOnDescription: true });
  return picked?.description;
}
