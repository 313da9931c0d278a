// VS Code suggests nothing unasked in Markdown. Its setting for that would also apply to prose, where Enter would then
// accept a snippet. So the list is opened from here, in frontmatter and only when there is something to offer.

import * as vscode from "vscode";

const FENCE = /^---\s*$/;

type Complete = (document: vscode.TextDocument, cursor: vscode.Position) => Promise<{ label: string }[]>;

export function suggestInFrontmatter(complete: Complete): vscode.Disposable {
  let lastLetter: { document: vscode.TextDocument; version: number; end: vscode.Position } | undefined;
  return vscode.Disposable.from(
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges, reason }) => {
      if (reason === undefined && contentChanges.length === 1 && /^\w$/.test(contentChanges[0].text)) {
        lastLetter = { document, version: document.version, end: contentChanges[0].range.start.translate(0, 1) };
      }
    }),
    // A fix may change one letter too. Only after typing does the keyboard move the cursor past it.
    vscode.window.onDidChangeTextEditorSelection(async ({ textEditor: { document }, selections, kind }) => {
      const letter = lastLetter;
      if (letter?.document !== document || letter.version !== document.version) {
        return;
      }
      lastLetter = undefined;
      if (kind === vscode.TextEditorSelectionChangeKind.Keyboard && selections[0].active.isEqual(letter.end)) {
        await suggestAt(complete, document, letter.end);
      }
    }),
  );
}

async function suggestAt(complete: Complete, document: vscode.TextDocument, cursor: vscode.Position) {
  if (document.uri.scheme !== "file" || !isInFrontmatter(document, cursor)) {
    return;
  }
  const version = document.version;
  // If the user has typed on meanwhile, the cursor may be anywhere.
  if ((await hasCompletion(complete, document, cursor)) && document.version === version && isActive(document)) {
    await vscode.commands.executeCommand("editor.action.triggerSuggest", { auto: true });
  }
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

async function hasCompletion(complete: Complete, document: vscode.TextDocument, cursor: vscode.Position) {
  const typed =
    document
      .lineAt(cursor)
      .text.slice(0, cursor.character)
      .match(/[\w-]*$/)?.[0] ?? "";
  const items = await complete(document, cursor);
  return items.some((item) => item.label.toLowerCase().startsWith(typed.toLowerCase()));
}
