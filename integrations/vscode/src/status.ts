// Saying what checks the files, and why it is not the server.

import * as vscode from "vscode";
import { readAdvisor } from "./advisors";
import { isSchemaOnly } from "./server";
import { hasSkillWarning, STOP_SKILL_WARNING } from "./skill-warning";

export type Absence = "not-found" | "wrong-setting" | "does-not-start" | "stopped";
export type Mode = "server" | "starting" | Absence;

const SERVER_ADDS =
  "The advisorlint program adds the rules for sections, prose, file names and links between files, checks the " +
  "files that are not open, and has fixes and rename.";
const REASONS: Record<Absence, string> = {
  "not-found":
    'The advisorlint program was not found. In a clone of it, run "pipx install ." or "uv tool install .", and then ' +
    '"advisorlint: Restart Server".',
  "wrong-setting": "The setting advisorlint.path names no program that can be run.",
  "does-not-start": "The advisorlint program was found, but does not start. Its error is in the log.",
  stopped: "The advisorlint program has stopped. Its error is in the log.",
};
const SHOW_LOG = "Show Log";
const OPEN_SETTING = "Open Setting";

/** It appears only beside an advisor. */
export class Status implements vscode.Disposable {
  readonly #item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  readonly #listeners: vscode.Disposable;
  #mode: Mode | undefined;
  /** A fault that the user has not been told of yet. */
  #untold: Absence | undefined;

  constructor(private readonly output: vscode.OutputChannel) {
    this.#item.name = "advisorlint";
    this.#item.command = "advisorlint.showStatus";
    this.#listeners = vscode.Disposable.from(
      vscode.commands.registerCommand("advisorlint.showStatus", () => this.#showMenu()),
      vscode.window.onDidChangeActiveTextEditor(() => this.#update()),
      vscode.languages.onDidChangeDiagnostics(({ uris }) => uris.some(isActive) && this.#update()),
      vscode.workspace.onDidChangeConfiguration(() => this.#update()),
    );
  }

  /** Having no program is normal. One that is set or found, and does not run, gets a message. */
  set(mode: Mode): void {
    this.#mode = mode;
    this.#untold = mode === "wrong-setting" || mode === "does-not-start" ? mode : undefined;
    this.#update();
  }

  /** For a command that needs the server. */
  async explainAbsence(): Promise<void> {
    this.#untold = undefined;
    const mode = this.#mode;
    if (mode === undefined || mode === "server" || mode === "starting") {
      return;
    }
    const choice = await vscode.window.showWarningMessage(reason(mode), SHOW_LOG, OPEN_SETTING);
    if (choice === SHOW_LOG) {
      this.output.show(true);
    } else if (choice === OPEN_SETTING) {
      await openSettings();
    }
  }

  dispose(): void {
    this.#listeners.dispose();
    this.#item.dispose();
  }

  #update(): void {
    const document = vscode.window.activeTextEditor?.document;
    if (!this.#mode || !document || !isChecked(document)) {
      this.#item.hide();
      return;
    }
    const { label, paragraphs } = describe(this.#mode);
    this.#item.text = `advisorlint: ${label}`;
    this.#item.tooltip = new vscode.MarkdownString(paragraphs.join("\n\n"));
    this.#item.show();
    if (this.#untold) {
      void this.explainAbsence();
    }
  }

  async #showMenu(): Promise<void> {
    const actions = [
      { label: "Restart Server", description: "look for the program again", run: () => run("advisorlint.restart") },
      { label: SHOW_LOG, run: () => this.output.show(true) },
      { label: "Open Settings", run: openSettings },
    ];
    const document = vscode.window.activeTextEditor?.document;
    if (document && hasSkillWarning(vscode.languages.getDiagnostics(document.uri))) {
      actions.push({ label: STOP_SKILL_WARNING.title, run: () => run(STOP_SKILL_WARNING.command) });
    }
    const action = await vscode.window.showQuickPick(actions, { title: this.#item.text });
    await action?.run();
  }
}

function isActive(uri: vscode.Uri): boolean {
  return uri.toString() === vscode.window.activeTextEditor?.document.uri.toString();
}

/** A file in one of the user's own formats is known only by its findings. */
function isChecked(document: vscode.TextDocument): boolean {
  const hasFinding = vscode.languages.getDiagnostics(document.uri).some(({ source }) => source === "advisorlint");
  return hasFinding || readAdvisor(document) !== undefined;
}

function describe(mode: Mode): { label: string; paragraphs: string[] } {
  if (mode === "starting") {
    return { label: "starting", paragraphs: ["The advisorlint program is starting."] };
  }
  if (mode !== "server") {
    const checked = "The extension checks the syntax, the schema and the keys of open files.";
    return { label: "schemas only", paragraphs: [checked, SERVER_ADDS, reason(mode)] };
  }
  if (isSchemaOnly()) {
    return { label: "schemas only", paragraphs: ["The setting advisorlint.schemaOnly turns the other rules off."] };
  }
  return { label: "all rules", paragraphs: ["The advisorlint program checks the whole workspace."] };
}

function reason(absence: Absence): string {
  const mayBeInWorkspace = !vscode.workspace.isTrusted && (absence === "not-found" || absence === "wrong-setting");
  return REASONS[absence] + (mayBeInWorkspace ? " A program in this workspace is used only once you trust it." : "");
}

function run(command: string, ...details: string[]): Thenable<unknown> {
  return vscode.commands.executeCommand(command, ...details);
}

function openSettings(): Thenable<unknown> {
  return run("workbench.action.openSettings", "advisorlint.path");
}
