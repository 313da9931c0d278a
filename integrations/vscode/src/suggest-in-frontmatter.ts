// VS Code suggests nothing unasked in Markdown. Its setting for that would also apply to prose, where Enter would then
// accept a snippet. So the list is opened from here, in frontmatter and only when the server has something to offer.

import * as vscode from "vscode";
import { CompletionRequest, LanguageClient } from "vscode-languageclient/node";

const FENCE = /^---\s*$/;

export function suggestInFrontmatter(client: LanguageClient): vscode.Disposable {
  return vscode.workspace.onDidChangeTextDocument(async ({ document, contentChanges, reason }) => {
    const isTyped = reason === undefined && contentChanges.length === 1 && /^\w$/.test(contentChanges[0].text);
    if (!isTyped || !isActive(document) || document.uri.scheme !== "file" || !client.isRunning()) {
      return;
    }
    const cursor = contentChanges[0].range.start.translate(0, 1);
    const version = document.version;
    if (isInFrontmatter(document, cursor) && (await hasCompletion(client, document, cursor))) {
      // If the user has typed on meanwhile, the cursor may be anywhere.
      if (document.version === version && isActive(document)) {
        await vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
      }
    }
  });
}

function isActive(document: vscode.TextDocument): boolean {
  return vscode.window.activeTextEditor?.document === document;
}

function isInFrontmatter(document: vscode.TextDocument, cursor: vscode.Position): boolean {
  if (!document.fileName.toLowerCase().endsWith(".md") || !FENCE.test(document.lineAt(0).text)) {
    return false;
  }
  for (let line = 1; line < cursor.line; line++) {
    if (FENCE.test(document.lineAt(line).text)) {
      return false;
    }
  }
  return true;
}

async function hasCompletion(client: LanguageClient, document: vscode.TextDocument, cursor: vscode.Position) {
  const typed = document.lineAt(cursor).text.slice(0, cursor.character).match(/[\w-]*$/)?.[0] ?? "";
  const params = client.code2ProtocolConverter.asTextDocumentPositionParams(document, cursor);
  const items = await client.sendRequest(CompletionRequest.type, params).catch(() => null);
  return Array.isArray(items) && items.some((item) => item.label.toLowerCase().startsWith(typed.toLowerCase()));
}
