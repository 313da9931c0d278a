// VS Code has its own check of skills, which underlines the whole `x-chiron` block of every seat.

import * as vscode from "vscode";

export const STOP_SKILL_WARNING = {
  command: "advisorlint.stopSkillWarning",
  title: "Stop VS Code's Warning About x-chiron",
};

export function hasSkillWarning(diagnostics: readonly vscode.Diagnostic[]): boolean {
  return diagnostics.some(isSkillWarning);
}

/** The setting is changed only when the user picks the quick fix, or runs the command. */
export function offerToStopSkillWarning(): vscode.Disposable {
  const provideCodeActions: vscode.CodeActionProvider["provideCodeActions"] = (_document, _range, { diagnostics }) => {
    if (!hasSkillWarning(diagnostics)) {
      return [];
    }
    const title = "Stop this warning: open SKILL.md as Markdown in this workspace";
    const action = new vscode.CodeAction(title, vscode.CodeActionKind.QuickFix);
    action.diagnostics = diagnostics.filter(isSkillWarning);
    action.command = STOP_SKILL_WARNING;
    return [action];
  };
  const metadata = { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] };
  return vscode.Disposable.from(
    vscode.commands.registerCommand(STOP_SKILL_WARNING.command, openSkillsAsMarkdown),
    vscode.languages.registerCodeActionsProvider({ language: "skill" }, { provideCodeActions }, metadata),
  );
}

function isSkillWarning({ source, message }: vscode.Diagnostic): boolean {
  return source !== "advisorlint" && message.includes("'x-chiron'");
}

async function openSkillsAsMarkdown(): Promise<void> {
  const files = vscode.workspace.getConfiguration("files");
  const associations = files.inspect<Record<string, string>>("associations")?.workspaceValue;
  await files.update("associations", { ...associations, "SKILL.md": "markdown" }, vscode.ConfigurationTarget.Workspace);
}
