// Finding the advisorlint program.

import * as fs from "node:fs";
import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";

const IS_WINDOWS = process.platform === "win32";
const PROGRAM = IS_WINDOWS ? "advisorlint.exe" : "advisorlint";
const ENVIRONMENT_PROGRAMS = [".venv", "venv"].map((name) => path.join(name, IS_WINDOWS ? "Scripts" : "bin"));

export function configuredPath(): string {
  return vscode.workspace.getConfiguration("advisorlint").get("path", "").trim();
}

/** A setting that leads nowhere is not passed over, because another version might then run unnoticed. */
export function findExecutable(): string | undefined {
  const candidates = configuredPath() ? configuredCandidates(configuredPath()) : usualCandidates();
  return candidates.find((candidate) => isExecutable(candidate) && isAllowed(candidate));
}

/** Launchers such as pyenv's obey files in the working folder, so an untrusted workspace is never that folder. */
export function workingFolder(): string {
  return (vscode.workspace.isTrusted && workspaceFolders()[0]) || os.homedir();
}

function configuredCandidates(setting: string): string[] {
  const expanded = setting.replace(/^~(?=[\\/])/, () => os.homedir());
  if (path.basename(expanded) === expanded) {
    return searchPath().map((folder) => path.join(folder, expanded));
  }
  return [path.resolve(workspaceFolders()[0] ?? os.homedir(), expanded)];
}

function usualCandidates(): string[] {
  const environments = workspaceFolders().flatMap((top) => ENVIRONMENT_PROGRAMS.map((name) => path.join(top, name)));
  return [...environments, ...searchPath(), ...toolFolders()].map((folder) => path.join(folder, PROGRAM));
}

/** Where pipx and `uv tool` put programs. An editor that was not started from a shell often lacks these on its PATH. */
function toolFolders(): string[] {
  const { PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME, XDG_DATA_HOME } = process.env;
  const besideData = XDG_DATA_HOME && path.join(XDG_DATA_HOME, "..", "bin");
  const folders = [PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME, besideData, path.join(os.homedir(), ".local", "bin")];
  return folders.flatMap((folder) => (folder && path.isAbsolute(folder) ? [folder] : []));
}

function searchPath(): string[] {
  return (process.env.PATH ?? "").split(path.delimiter).filter((folder) => path.isAbsolute(folder));
}

function workspaceFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

function isExecutable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** An untrusted workspace may supply neither the program nor a link to it. */
function isAllowed(file: string): boolean {
  if (vscode.workspace.isTrusted) {
    return true;
  }
  const spellings = [file, fs.realpathSync(path.dirname(file)), fs.realpathSync(file)];
  const folders = workspaceFolders().filter((folder) => fs.existsSync(folder));
  const tops = [...folders, ...folders.map((folder) => fs.realpathSync(folder))];
  return !tops.some((top) => spellings.some((spelling) => isWithin(spelling, top)));
}

function isWithin(file: string, folder: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}
