// Starts the language server and registers the commands. All knowledge of the formats is in the server.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { findExecutable, workingFolder } from "./executable";
import { explainAtFirstAdvisorFile, explainMissingServer } from "./missing-server";
import { newAdvisor } from "./new-advisor";
import { suggestInFrontmatter } from "./suggest-in-frontmatter";

let server: { client: LanguageClient; executable: string; suggestions: vscode.Disposable } | undefined;
let missingServerNotice: vscode.Disposable | undefined;
let lastRestart = Promise.resolve();

export function activate(context: vscode.ExtensionContext): void {
  makeTomlSchemaUrlsAbsolute(context);
  const output = vscode.window.createOutputChannel("advisorlint");
  // Restarts take turns, so that two servers never run at once.
  const restart = () => {
    lastRestart = lastRestart
      .then(stop)
      .then(() => start(context, output))
      .catch((error) => output.appendLine(String(error)));
    return lastRestart;
  };
  const withServer = async (action: (running: NonNullable<typeof server>) => unknown) => {
    await lastRestart;
    await (server ? action(server) : explainMissingServer(context));
  };
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("advisorlint.restart", async () => {
      await restart();
      if (!server) {
        void explainMissingServer(context);
      }
    }),
    vscode.commands.registerCommand("advisorlint.fixAll", () => withServer(fixAll)),
    vscode.commands.registerCommand("advisorlint.newAdvisor", () =>
      withServer(({ client, executable }) => newAdvisor(client, executable)),
    ),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("advisorlint.path") && restart()),
  );
  void restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}

async function start(context: vscode.ExtensionContext, output: vscode.OutputChannel): Promise<void> {
  const executable = findExecutable();
  if (!executable) {
    output.appendLine("advisorlint was not found.");
    missingServerNotice = explainAtFirstAdvisorFile(context);
    return;
  }
  output.appendLine(`Starting ${executable}`);
  const client = new LanguageClient(
    "advisorlint",
    { command: executable, args: ["lsp"], options: { cwd: workingFolder() } },
    {
      // Language ids do not tell: SKILL.md is "skill", and a user's own format may have any extension.
      documentSelector: [{ scheme: "file", pattern: "**/*" }],
      initializationOptions: () => ({ schemaOnly: vscode.workspace.getConfiguration("advisorlint").get("schemaOnly") }),
      synchronize: { configurationSection: "advisorlint" },
      outputChannel: output,
    },
  );
  await client.start();
  server = { client, executable, suggestions: suggestInFrontmatter(client) };
}

async function stop(): Promise<void> {
  missingServerNotice?.dispose();
  server?.suggestions.dispose();
  const client = server?.client;
  server = undefined;
  // A server that has crashed or hangs cannot be stopped politely. The client then ends it.
  await client?.dispose().catch(() => undefined);
}

function fixAll(): Thenable<unknown> {
  const request = { kind: "source.fixAll.advisorlint", apply: "first" };
  return vscode.commands.executeCommand("editor.action.codeAction", request);
}

/**
 * Tombi and Even Better TOML take only absolute URLs, and package.json cannot know where it will be installed.
 * They read the manifest in memory as they start, so it is corrected there.
 */
function makeTomlSchemaUrlsAbsolute(context: vscode.ExtensionContext): void {
  for (const association of context.extension.packageJSON.contributes.tomlValidation) {
    association.url = vscode.Uri.joinPath(context.extensionUri, association.url).toString();
  }
}
