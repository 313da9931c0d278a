// Registers the commands, and starts checking once the window has advisors in it.

import * as vscode from "vscode";
import { whenThereAreAdvisors } from "./advisors";
import { Checker } from "./checker";
import { newAdvisor } from "./new-advisor";
import type { Server } from "./server";
import { offerToStopSkillWarning } from "./skill-warning";
import { Status } from "./status";

let activeChecker: Checker | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const output = vscode.window.createOutputChannel("advisorlint");
  const status = new Status(output);
  const checker = new Checker(context, output, status);
  activeChecker = checker;
  const restartIfBegun = () => checker.hasBegun && checker.restart();
  const withServer = async (action: (server: Server) => unknown) => {
    const server = await checker.runningServer();
    await (server ? action(server) : status.explainAbsence());
  };
  context.subscriptions.push(
    output,
    status,
    offerToStopSkillWarning(),
    vscode.commands.registerCommand("advisorlint.restart", async () => {
      await checker.restart();
      void status.explainAbsence();
    }),
    vscode.commands.registerCommand("advisorlint.fixAll", () => withServer(fixAll)),
    vscode.commands.registerCommand("advisorlint.newAdvisor", () =>
      withServer((server) => newAdvisor(server, server.executable)),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(restartIfBegun),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("advisorlint.path") && restartIfBegun(),
    ),
    whenThereAreAdvisors(() => checker.hasBegun || checker.restart()),
  );
}

export async function deactivate(): Promise<void> {
  await activeChecker?.stop();
}

function fixAll(): Thenable<unknown> {
  const request = { kind: "source.fixAll.advisorlint", apply: "first" };
  return vscode.commands.executeCommand("editor.action.codeAction", request);
}
